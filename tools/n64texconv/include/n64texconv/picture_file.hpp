// Picture files of any type that we read.
#pragma once

#include "n64texconv/picture.hpp"

namespace n64texconv {

/// Whether the file begins as a PNG or BMP file does.
bool is_picture_file(ByteView file);

/// Decodes a PNG or BMP file, going by its content. Throws Error for anything else, and names the type if it can.
Picture decode_picture(ByteView file);

} // namespace n64texconv
