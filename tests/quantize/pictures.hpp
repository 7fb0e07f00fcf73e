// Made-up pictures for the quantizer's tests and benchmark.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <random>

#include "n64texconv/quantize.hpp"

namespace pictures {

using namespace n64texconv;

inline Color rgb(int r, int g, int b, int a = 255) {
    const auto byte = [](int v) { return static_cast<std::uint8_t>(std::clamp(v, 0, 255)); };
    return {byte(r), byte(g), byte(b), byte(a)};
}

/// The colour of RGBA5551 levels, each from 0 to 31.
inline Color exact(int r, int g, int b) {
    return rgb(r * 33 / 4, g * 33 / 4, b * 33 / 4);
}

/// A different exact colour for each `number` below 32768.
inline Color nth_exact(int number) {
    const int bits = number * 4391 % 32768;
    return exact(bits >> 10, bits >> 5 & 31, bits & 31);
}

template <class ColorAt>
Picture paint(int width, int height, ColorAt color_at) {
    Picture picture{width, height};
    picture.pixels.reserve(picture.texels());
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            picture.pixels.push_back(color_at(x, y));
        }
    }
    return picture;
}

/// Slow waves of colour with a little grain.
inline Picture photo(int width, int height, unsigned seed) {
    std::minstd_rand random(seed + 1);
    std::array<int, 9> waves{};
    std::generate(waves.begin(), waves.end(), [&] { return static_cast<int>(random() % 400); });
    return paint(width, height, [&](int x, int y) {
        const auto channel = [&](int i) {
            const int phase = waves[i] + waves[i + 3] * x / width + waves[i + 6] * y / height;
            return 20 + std::abs(phase % 400 - 200) + static_cast<int>(random() % 9);
        };
        return Color{rgb(channel(0), channel(1), channel(2))};
    });
}

/// Uses the first `used` entries of `palette` in turn.
inline Picture indexed(int width, int height, const Palette& palette, int used) {
    Picture picture{width, height, {}, {}, palette};
    for (std::size_t i = 0; i < picture.texels(); ++i) {
        picture.indices.push_back(static_cast<std::uint8_t>(i % used));
    }
    return picture;
}

inline Palette exact_palette(int count, int first = 0) {
    Palette palette;
    for (int i = 0; i < count; ++i) {
        palette.push_back(nth_exact(first + i));
    }
    return palette;
}

inline Quantized quantize_all(const std::vector<Picture>& group, const QuantizeOptions& options,
                              const Palette& previous = {}) {
    std::vector<const Picture*> pointers(group.size());
    std::transform(group.begin(), group.end(), pointers.begin(), [](const Picture& picture) { return &picture; });
    return quantize(pointers, options, previous);
}

/// The colours that one picture of the result shows.
inline std::vector<Color> shown(const Quantized& result, std::size_t picture = 0) {
    std::vector<Color> colors;
    for (const std::uint8_t index : result.indices.at(picture)) {
        colors.push_back(result.palette.at(index));
    }
    return colors;
}

/// The mean squared error of a channel, after averaging squares of `box` x `box` texels.
inline double error_of(const Picture& picture, const std::vector<Color>& colors, int box = 1) {
    double sum = 0;
    int count = 0;
    for (int top = 0; top + box <= picture.height; ++top) {
        for (int left = 0; left + box <= picture.width; ++left, count += 3) {
            for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
                double miss = 0;
                for (int i = 0; i < box * box; ++i) {
                    const std::size_t texel = (top + i / box) * picture.width + left + i % box;
                    miss += picture.color_at(texel).*channel - colors[texel].*channel;
                }
                sum += miss * miss / (box * box * box * box);
            }
        }
    }
    return sum / count;
}

} // namespace pictures
