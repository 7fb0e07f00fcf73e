// Pre-rendered backgrounds: JPEG files that the game decodes into a frame buffer.
#pragma once

#include "n64texconv/picture.hpp"
#include "n64texconv/steps.hpp"

namespace n64texconv {

inline constexpr int background_width = 320;
inline constexpr int background_height = 240;

/// The room that a background takes, padding included.
inline constexpr std::size_t background_bytes = 153600;

/// The file, zero-padded to background_bytes. Throws Error if the game's decoder could not show it.
Bytes pad_background(ByteView jpeg);

/// A JPEG file that the game can show, not padded: the picture after the steps, stretched to 320 x 240, over black.
Bytes encode_background(Picture picture, const Steps& steps);

/// The same from a PNG, BMP or JPEG file. A JPEG that the game can show, and that the steps leave as it is, comes
/// back byte for byte.
Bytes make_background(ByteView file, const Steps& steps);

} // namespace n64texconv
