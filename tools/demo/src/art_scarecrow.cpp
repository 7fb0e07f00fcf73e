#include "art.hpp"

namespace demo::art {

Picture straw_hair() {
    Canvas canvas(32, 32);
    for (int i = 0; i < 4; ++i) {
        const Shape strand = line({{10, 9 + 2 * i}, {5 - i % 2, 12 + 3 * i}, {2 + i, 17 + 3 * i}}, 2);
        canvas.solid(strand.mirrored(32), gold, 1);
    }
    return canvas;
}

Picture sack_face() {
    const Ramp sack{wood.outline, wood.mid, wood.light, rgb(0xF8D8A0)};
    const Shape eyes = oval(11, 15, 3, 4).mirrored(32);
    return Canvas(32, 32)
        .solid(oval(7, 9, 18, 18), sack)
        .solid(polygon({{10, 23}, {22, 23}, {20, 28}, {16, 31}, {12, 28}}), gold, 1)
        .fill(eyes, ink)
        .fill(box(11, 15, 1, 1) | box(18, 15, 1, 1), white)
        .fill(box(9, 20, 2, 1).mirrored(32), pink.dark)
        .fill(box(15, 19, 2, 2), orange.mid);
}

Picture straw_hat() {
    const Shape crown = box(9, 2, 14, 10, 4);
    return Canvas(32, 16).solid(oval(1, 9, 30, 5), wood, 1).solid(crown, wood).fill(crown & box(0, 8, 32, 2), red.mid);
}

// An intensity texture is as opaque as it is bright, so these two are light, on black.
Picture plaid_shirt() {
    const Shape shirt = box(0, 1, 40, 7, 2) | box(12, 1, 16, 19, 2);
    return Canvas(40, 20).paint([&](int x, int y) {
        return shirt.has(x, y) ? mix(white, tin.dark, (x / 2 % 3 == 0) + (y / 2 % 3 == 0), 2) : rgb(0x000000);
    });
}

Picture stick() {
    return Canvas(8, 16)
        .fill(box(0, 0, 8, 16), rgb(0x000000))
        .fill(box(2, 0, 4, 16), white)
        .fill(box(5, 0, 1, 16), tin.mid);
}

} // namespace demo::art
