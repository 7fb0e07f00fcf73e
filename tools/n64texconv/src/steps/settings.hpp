// What the steps are set to, with their files read and prepared.
#pragma once

#include <optional>

#include "n64texconv/quantize.hpp"
#include "n64texconv/steps.hpp"

namespace n64texconv {

struct Steps::Settings {
    std::uint64_t given = 0; ///< A bit for each entry of step_list() that was set.

    bool new_size = false;
    std::optional<Effort> effort;
    Dither dither = Dither::automatic;
    std::optional<float> dither_strength;
    bool keep_palette = false;
    int colors = 0;
};

using Settings = Steps::Settings;

} // namespace n64texconv
