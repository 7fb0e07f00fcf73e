// Finding the one palette of the pictures that share a TLUT.
#pragma once

#include "n64texconv/convert.hpp"

namespace n64texconv {

struct GroupPalette {
    Palette palette;            ///< The entries to write.
    bool quantized = false;     ///< Whether it was made, not kept.
    std::vector<double> errors; ///< Texture::error for each picture, if it was made.

    /// If it was made and is to be recoloured: for each entry, the colour that most of its texels were drawn with.
    /// The quantizer rounds and dithers, so the entry itself may not be the one that a scheme lists.
    Palette drawn;
};

/// The most entries that the TLUT may have.
int color_limit(const Target& target);

/// Keeps a palette if the pictures allow it, and makes one otherwise. Leaves each picture indexed, ready to pack.
GroupPalette share_palette(std::span<Input> inputs, const Target& target);

} // namespace n64texconv
