// libpng, as the decoder and encoder that owes nothing to ours.
#pragma once

#include "n64texconv/picture.hpp"

namespace test {

/// Decodes to true colour by the rules that decode_png promises. Throws std::runtime_error.
n64texconv::Picture libpng_decode(n64texconv::ByteView file);

/// A PNG of any colour type and depth.
struct PngSpec {
    int width = 0;
    int height = 0;
    int color_type = 6;
    int depth = 8;
    bool interlaced = false;
    n64texconv::Bytes rows;      ///< Packed as in the file, without filter bytes.
    n64texconv::Palette palette; ///< With alpha for tRNS.
    int filter = 0;              ///< The one to use in every row, from 0 to 4.
    std::vector<int> color_key;  ///< One grey or three colour samples.
};

n64texconv::Bytes libpng_encode(const PngSpec& spec);

/// An 8-bit RGBA or indexed PNG.
n64texconv::Bytes libpng_encode(const n64texconv::Picture& picture);

} // namespace test
