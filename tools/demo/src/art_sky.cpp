#include <algorithm>
#include <array>

#include "art.hpp"

namespace demo::art {
namespace {

// Four colours from the zenith to the horizon, dithered to five bits.
Color sky_color(const std::array<Color, 4>& stops, int x, int y) {
    constexpr int band = 32;
    const int stop = std::min(y / band, 2);
    const Color color = mix(stops[stop], stops[stop + 1], y - stop * band, band);
    const auto raised = [&](int channel) {
        return static_cast<std::uint8_t>(std::min(channel + dither(x, y) / 2, 255));
    };
    return {raised(color.r), raised(color.g), raised(color.b), 255};
}

// Both skies have the same clouds, so that one can fade into the other.
Canvas sky(const std::array<Color, 4>& stops, Color cloud_top, Color cloud_side) {
    const Shape bank = (oval(0, 78, 30, 26) | oval(18, 66, 30, 30) | oval(40, 74, 24, 24) | oval(58, 82, 30, 20) |
                        oval(84, 76, 24, 24) | oval(102, 84, 34, 20) | box(0, 90, 128, 40))
                           .wrapped(128);
    const Shape streaks = oval(66, 56, 42, 4) | oval(78, 53, 20, 5) | oval(4, 46, 26, 3);
    return Canvas(128, 128)
        .paint([&](int x, int y) { return sky_color(stops, x, y); })
        .fill(streaks, mix(stops[2], cloud_top, 1, 2))
        .fill(bank, cloud_top)
        .fill(bank & bank.moved(3, 6), cloud_side);
}

// The square of the distance from the middle of a 32 x 32 picture, in half texels: 1024 at the edge.
int spread(int x, int y) {
    return (2 * x - 31) * (2 * x - 31) + (2 * y - 31) * (2 * y - 31);
}

// From 255 in the middle to 0 at the edge.
int glow(int x, int y) {
    const int left = std::max(1024 - spread(x, y), 0);
    return left * left * 255 / (1024 * 1024);
}

Color grey(int level) {
    return mix(rgb(0), white, level, 255);
}

} // namespace

Picture day_sky() {
    return sky({rgb(0x4088E0), rgb(0x60B0F0), rgb(0x98D8F8), rgb(0xD0F0F8)}, white, rgb(0xE0F0FF));
}

Picture dusk_sky() {
    const Shape stars([](int x, int y) { return y < 36 && noise(x, y, 170 + 12 * y) == 0; });
    return sky({rgb(0x384090), rgb(0x9060B0), rgb(0xF89090), rgb(0xFFD080)}, rgb(0xFFE8B0), rgb(0xFFC098))
        .fill(stars, gold.light);
}

Picture sun() {
    const Shape face = stencil({" #      # ", " #      # ", "", "   #  #   ", "    ##    "}).moved(11, 14);
    return Canvas(32, 32)
        .paint([](int x, int y) {
            const Color disc = mix(rgb(0xFFFCC0), rgb(0xFFC040), y - 6, 20);
            return mix(disc, rgb(0xFFE070, std::min(2 * glow(x, y), 190)), spread(x, y) - 400, 60);
        })
        .fill(face, orange.outline)
        .fill(box(9, 17, 3, 1).mirrored(32), red.light);
}

Picture moon() {
    return Canvas(32, 32).paint([](int x, int y) {
        const int disc = std::clamp((380 - spread(x, y)) * 4, 0, 255);
        const int bite = std::clamp((300 - spread(x + 5, y + 3)) * 4, 0, 255);
        return grey(std::max(disc - bite, glow(x, y) / 8));
    });
}

Picture cloud() {
    const Shape puffs = oval(1, 15, 11, 9) | oval(7, 8, 14, 14) | oval(17, 12, 11, 11) | box(5, 17, 26, 7, 3);
    return Canvas(32, 32)
        .fill(puffs.grown(), rgb(0xFFFFFF, 0x55))
        .shade(puffs, {{}, rgb(0xEEEEEE, 0xCC), white, white}, 3);
}

Picture sparkle() {
    return Canvas(32, 32).paint([](int x, int y) {
        const int off_axis = std::abs(2 * x - 31) * std::abs(2 * y - 31);
        return grey(glow(x, y) * 28 / (off_axis + 16));
    });
}

Picture shadow() {
    return Canvas(32, 8).paint([](int x, int y) { return grey(std::min(3 * glow(x, 4 * y + 2), 255)); });
}

} // namespace demo::art
