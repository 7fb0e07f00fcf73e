// How a channel of few bits becomes a byte.
#pragma once

#include <cstdint>

namespace n64texconv {

/// A code of `bits` bits, repeated to fill a byte.
constexpr std::uint8_t widen_level(std::uint32_t code, int bits) {
    std::uint32_t wide = code << (8 - bits);
    for (; bits < 8; bits *= 2) {
        wide |= wide >> bits;
    }
    return static_cast<std::uint8_t>(wide);
}

} // namespace n64texconv
