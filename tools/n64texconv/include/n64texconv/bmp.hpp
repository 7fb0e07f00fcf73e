// BMP files in memory.
#pragma once

#include "n64texconv/picture.hpp"

namespace n64texconv {

/// Decodes 1, 2, 4, 8, 16, 24 or 32 bits a pixel, plain or run-length coded, bottom-up or top-down, with any of the
/// Windows headers or the first OS/2 one. A file of up to 8 bits stays indexed. The fourth byte of a plain 32-bit
/// pixel is alpha, unless it is 0 throughout.
/// Throws Error for missing data, an index past the palette or a size past the limits.
Picture decode_bmp(ByteView file);

/// Encodes an opaque picture with 24 bits a pixel, or with 1, 4 or 8 if it is indexed. BMP palettes have no alpha, so
/// any other picture takes 32 bits.
Bytes encode_bmp(const Picture& picture);

} // namespace n64texconv
