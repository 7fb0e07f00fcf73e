// What all of n64texconv shares.
//
// The library works in memory: it opens no file, prints nothing and starts no thread. Every function may be called
// from several threads at once, and gives the same bytes on every machine.
#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <vector>

namespace n64texconv {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

/// A fault in the input. The message gives the cause and, where there is one, the remedy; the caller adds the file.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace n64texconv
