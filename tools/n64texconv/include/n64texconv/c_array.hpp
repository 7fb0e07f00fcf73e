// The text of .inc.c files: the inside of a C array's braces.
#pragma once

#include <string>

#include "n64texconv/base.hpp"
#include "n64texconv/format.hpp"

namespace n64texconv {

/// Throws Error unless `size` bytes fill whole words.
void check_whole_words(std::size_t size, Word word);

/// Spells `data` as big-endian words such as "0x00FF00FF,", 32 bytes to a line. A space follows each word but the
/// last of a full line. Throws Error unless `data` fills whole words.
std::string to_c_array(ByteView data, Word word);

/// Reads such text back, with any white space and comments. Each word's digits give its size.
/// Throws Error, with the line, for anything else.
Bytes from_c_array(std::string_view text);

} // namespace n64texconv
