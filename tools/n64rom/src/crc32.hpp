// The CRC-32 of gzip and BPS.
#pragma once

#include "n64rom/base.hpp"

namespace n64rom {

std::uint32_t crc32(ByteView data);

struct CrcPair {
    std::uint32_t source = 0;
    std::uint32_t target = 0;
};

/// The CRCs of `source` and of the pieces of `target` in order. Pieces that point into `source` may not overlap;
/// their bytes are read once for both.
CrcPair crc32_of_both(ByteView source, std::span<const ByteView> target, const ForEach& for_each);

/// Both formats store their words with the low byte first.
void append_little32(Bytes& out, std::uint32_t value);

} // namespace n64rom
