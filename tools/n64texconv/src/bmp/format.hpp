// What reading and writing BMP share. A file has a header of 14 bytes, an info header that begins with its own size,
// a palette, and rows that are padded to four bytes. Numbers are little-endian.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace n64texconv::bmp {

inline constexpr std::size_t file_header_size = 14;
inline constexpr std::uint32_t os2_header_size = 12;
inline constexpr std::uint32_t plain_header_size = 40;
inline constexpr std::uint32_t v4_header_size = 108;

enum Compression : std::uint8_t { plain = 0, rle8 = 1, rle4 = 2, bit_fields = 3, alpha_bit_fields = 6 };

/// The bits of a pixel that hold red, green, blue and alpha.
using Masks = std::array<std::uint32_t, 4>;
inline constexpr Masks usual_masks{0xFF0000, 0xFF00, 0xFF, 0xFF000000};

constexpr std::size_t row_size(std::size_t width, std::size_t depth) {
    return (width * depth + 31) / 32 * 4;
}

} // namespace n64texconv::bmp
