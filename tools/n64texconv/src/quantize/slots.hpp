// Putting a palette's colours in the slots of the TLUT that the group had before.
#pragma once

#include <optional>

#include "quantize/space.hpp"

namespace n64texconv::quantizer {

/// How many texels use each index.
using IndexCounts = std::array<std::size_t, 256>;

/// A TLUT, in the quantizer's channels, and where each colour lies in it.
struct Layout {
    Palette palette;
    std::array<std::uint8_t, 256> slots{};
    std::uint8_t hole_slot = 0;
};

/// Finds a slot for each of `colors` that is present, and for the transparent entry if there is a `hole`. They must
/// fit in `limit` slots. `uses` counts the texels of the untouched pictures.
///
/// A colour that `previous` has stays where it is. The others take padding, then the unused entries most like them,
/// then new slots, and only then the entries of untouched pictures. Slots that nobody needs keep their colour.
Layout lay_out(std::span<const std::optional<Color>> colors, std::optional<Color> hole, std::span<const Color> previous,
               const IndexCounts& uses, std::size_t limit);

/// The slot of the transparent entry most like `hole`. There must be one.
std::uint8_t nearest_hole(std::span<const Color> palette, Color hole);

} // namespace n64texconv::quantizer
