// Any bytes survive a round trip through each codec, and as a stream they decode or are refused.
#include <algorithm>
#include <cstdlib>

#include "n64rom/codec.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace n64rom;
    const ByteView data(bytes, size);
    const auto codec = static_cast<Codec>(size % 3);
    if (!std::ranges::equal(decompress(codec, compress(codec, data)), data)) {
        std::abort();
    }
    try {
        decompress(codec_of(data).value_or(codec), data);
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
