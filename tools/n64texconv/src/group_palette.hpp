// Finding the one palette of the pictures that share a TLUT.
#pragma once

#include "n64texconv/convert.hpp"

namespace n64texconv {

struct GroupPalette {
    Palette palette;            ///< The entries to write.
    bool quantized = false;     ///< Whether it was made, not kept.
    std::vector<double> errors; ///< Texture::error for each picture, if it was made.
};

/// The most entries that the TLUT may have.
int color_limit(const Target& target);

/// Keeps a palette if the pictures allow it, and makes one otherwise. Leaves each picture indexed, ready to pack.
GroupPalette share_palette(std::span<Input> inputs, const Target& target);

} // namespace n64texconv
