// From the inflated rows of a PNG to texels.
#pragma once

#include <array>
#include <optional>

#include "n64texconv/picture.hpp"
#include "png/chunks.hpp"

namespace n64texconv::png {

/// What IHDR and tRNS say of a row's bytes. The type and the depth are a valid pair.
struct Layout {
    ColorType type = rgba;
    int depth = 8;
    std::optional<std::array<std::uint16_t, 3>> key; ///< The transparent colour; a grey one is given three times.

    std::size_t bits_per_texel() const {
        constexpr std::array<std::size_t, 7> samples{1, 0, 3, 1, 2, 0, 4};
        return samples[type] * depth;
    }
    std::size_t row_bytes(std::size_t width) const { return (width * bits_per_texel() + 7) / 8; }
};

/// unfilter() may read this many bytes past the end of either row.
inline constexpr std::size_t row_slack = 8;

/// Takes a filter back, in place. `above` is all zeros for the first row. Says whether there is such a filter.
bool unfilter(std::uint8_t filter, std::span<std::uint8_t> row, const std::uint8_t* above, const Layout& layout);

void expand(const std::uint8_t* row, const Layout& layout, std::span<Color> colors);
void expand(const std::uint8_t* row, const Layout& layout, std::span<std::uint8_t> indices);

} // namespace n64texconv::png
