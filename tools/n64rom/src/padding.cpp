#include "padding.hpp"

#include <numeric>

#include "common_bytes.hpp"

namespace n64rom {

Bytes make_filler(Filler filler, Range range) {
    Bytes bytes(range.size(), filler == Filler::ones ? 0xFF : 0);
    if (filler == Filler::counting) {
        std::iota(bytes.begin(), bytes.end(), static_cast<std::uint8_t>(range.begin));
    }
    return bytes;
}

Padding padding_at(ByteView rom, Range range) {
    const ByteView bytes = range.of(rom);
    const Range period{range.begin, std::min(range.end, range.begin + filler_period)};
    Padding best;
    for (const Filler filler : {Filler::zeros, Filler::ones, Filler::counting}) {
        if (const std::size_t size = common_prefix(bytes, make_filler(filler, period)); size > best.size) {
            best = {filler, size};
        }
    }
    if (best.size == filler_period) {
        best.size += common_prefix(bytes, bytes.subspan(filler_period));
    }
    return best;
}

} // namespace n64rom
