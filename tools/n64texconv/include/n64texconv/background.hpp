// Pre-rendered backgrounds: JPEG files that the game decodes into a frame buffer.
#pragma once

#include "n64texconv/picture.hpp"

namespace n64texconv {

inline constexpr int background_width = 320;
inline constexpr int background_height = 240;

/// The room that a background takes, padding included.
inline constexpr std::size_t background_bytes = 153600;

/// The file, zero-padded to background_bytes. Throws Error if the game's decoder could not show it.
Bytes pad_background(ByteView jpeg);

} // namespace n64texconv
