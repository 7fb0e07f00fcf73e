// Colour grading through a cube of colours.
//
// A strip is a cube of size N as a picture of N*N x N pixels, with x = N * blue + red and y = green.
#pragma once

#include <array>

#include "n64texconv/picture.hpp"

namespace n64texconv {

inline constexpr int min_cube_size = 2;
inline constexpr int max_cube_size = 256;

/// The strip that changes no colour. Throws Error for a size past the limits.
Picture neutral_strip(int size);

/// The neutral strip at the top left, then a row that marks where it ends, then the screenshot.
Picture strip_with_screenshot(int size, const Picture& screenshot);

/// A mapping of colours, ready for use.
class Cube {
public:
    /// Red, green and blue, where 0 is black and 1 is white.
    using Point = std::array<float, 3>;

    /// For each 8-bit level, where it lies on the three axes of the cube.
    using Positions = std::array<Point, 256>;

    /// From a strip, alone or with its screenshot. Throws Error for another picture.
    explicit Cube(const Picture& strip);

    /// From size^3 nodes, with red running fastest and blue slowest.
    Cube(int size, std::span<const Point> nodes, const Positions& positions);

    /// Moves each colour by `strength`, from 0 to 1, towards its trilinear interpolation in the cube. Alpha stays.
    void apply(std::span<Color> colors, float strength) const;

private:
    /// Where a level lies on one axis: `fraction` of the way from the node at `offset` to the next.
    struct Place {
        std::uint32_t offset = 0;
        float fraction = 0;
    };

    void set_places(const Positions& positions);

    int size_;
    std::vector<std::array<std::int16_t, 4>> nodes_; ///< In 64ths of an 8-bit level.
    std::array<std::array<Place, 256>, 3> places_;
};

/// Reads a strip in a PNG or BMP file, or a .cube file with a 3D table, a 1D table or both.
/// Throws Error for anything else, with the line if the file is text.
Cube decode_cube(ByteView file);

} // namespace n64texconv
