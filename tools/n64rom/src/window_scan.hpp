// The search that tries every start in the window, many at once. Its time hardly depends on the data.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace n64rom::lz {

/// How far the functions here may read past the longest match.
inline constexpr std::size_t read_ahead = 128;

struct Found {
    std::uint32_t length = 0;
    std::uint32_t distance = 0; ///< 0 if nothing was found.
};

/// Eight bytes, the first in the low bits.
inline std::uint64_t load_little64(const std::uint8_t* at) {
    std::uint64_t value = 0;
    std::memcpy(&value, at, sizeof value);
    return std::endian::native == std::endian::little ? value : __builtin_bswap64(value);
}

/// How many bytes agree, up to `limit`.
inline std::size_t common_length(const std::uint8_t* a, const std::uint8_t* b, std::size_t limit) {
    for (std::size_t length = 0; length < limit; length += 8) {
        if (const std::uint64_t difference = load_little64(a + length) ^ load_little64(b + length); difference != 0) {
            length += std::countr_zero(difference) / 8;
            return length < limit ? length : limit;
        }
    }
    return limit;
}

/// The longest match for `here` of `shortest` to `longest` bytes that starts from `first` on; of equals the farthest.
/// `shortest` is at least 3.
Found scan_window(const std::uint8_t* first, const std::uint8_t* here, std::size_t shortest, std::size_t longest);

} // namespace n64rom::lz
