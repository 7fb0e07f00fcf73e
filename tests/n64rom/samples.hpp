// Seeded inputs of the kinds that stress a match finder in different ways. The benchmark uses them too.
#pragma once

#include <array>
#include <random>

#include "n64rom/base.hpp"

namespace samples {

enum class Kind : std::uint8_t { zeros, noise, two_symbols, four_symbols, periodic, runs, game };

inline constexpr std::array kinds{Kind::zeros,    Kind::noise, Kind::two_symbols, Kind::four_symbols,
                                  Kind::periodic, Kind::runs,  Kind::game};
inline constexpr std::array kind_names{"zeros", "noise", "two symbols", "four symbols", "periodic", "runs", "game"};

inline void repeat(n64rom::Bytes& out, std::size_t distance, std::size_t count) {
    for (; count > 0 && distance <= out.size(); --count) {
        out.push_back(out[out.size() - distance]);
    }
}

inline n64rom::Bytes make(Kind kind, std::size_t size, unsigned seed = 1) {
    std::mt19937 random(seed);
    const std::size_t period = 1 + random() % 40;
    n64rom::Bytes out;
    while (out.size() < size) {
        const unsigned mask = kind == Kind::zeros          ? 0
                              : kind == Kind::two_symbols  ? 1
                              : kind == Kind::four_symbols ? 3
                                                           : 255;
        out.push_back(random() & mask);
        const std::size_t draw = random();
        if (kind == Kind::periodic) {
            repeat(out, period, draw % 3000);
        } else if (kind == Kind::runs) {
            out.back() &= 7;
            repeat(out, 1 << draw % 3, (draw >> 8) % (draw % 16 == 0 ? 700 : 30));
        } else if (kind == Kind::game && draw % 3 == 0) {
            repeat(out, draw % 5 == 0 ? 4094 + (draw >> 8) % 5 : 1 + (draw >> 8) % 300, (draw >> 20) % 22);
        }
    }
    out.resize(size);
    return out;
}

} // namespace samples
