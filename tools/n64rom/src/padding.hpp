// The bytes that fill a ROM where no file lies.
#pragma once

#include "range.hpp"

namespace n64rom {

enum class Filler : std::uint8_t { zeros, ones, counting }; ///< `counting` is each offset modulo 256.

/// Every filler repeats after this many bytes.
inline constexpr std::size_t filler_period = 256;

Bytes make_filler(Filler filler, Range range);

struct Padding {
    Filler filler = Filler::zeros;
    std::size_t size = 0;
};

/// The longest padding that `range` of the ROM starts with.
Padding padding_at(ByteView rom, Range range);

} // namespace n64rom
