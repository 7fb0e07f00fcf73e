#include "art.hpp"

namespace demo::art {
namespace {

constexpr Ramp meadow{leaf.mid, rgb(0x70B850), rgb(0x88C858), rgb(0xA0D868)};
constexpr Ramp earth{wood.outline, rgb(0x704030), rgb(0x885838), rgb(0xA87048)};

} // namespace

Picture grass() {
    const Shape tuft = stencil({"#   #", " # # ", " # # "});
    return Canvas(64, 32)
        .paint([](int x, int y) { return noise(x / 2, y, 29) == 0 ? meadow.light : meadow.mid; })
        .fill(tuft.moved(5, 4) | tuft.moved(37, 9) | tuft.moved(20, 19) | tuft.moved(52, 25), meadow.dark);
}

Picture hills() {
    const Ramp far{{}, {}, rgb(0x78A8B8), rgb(0x98C0C8)};
    const Ramp near{{}, {}, rgb(0x68B078), rgb(0x90C880)};
    const Ramp hedge{{}, rgb(0x408860), rgb(0x509860), rgb(0x70B068)};
    Canvas canvas(128, 32);
    canvas.shade((oval(-20, 1, 90, 90) | oval(45, 7, 80, 70)).wrapped(128), far, 3)
        .shade((oval(10, 14, 110, 70) | oval(80, 18, 90, 60)).wrapped(128), near, 3);
    for (int x = 0; x < 128; x += 8) {
        canvas.shade(oval(x, 24 + noise(x, 0, 5), 13, 14).wrapped(128), hedge);
    }
    return canvas;
}

Picture fence() {
    return Canvas(32, 16)
        .solid(box(-4, 5, 40, 2) | box(-4, 10, 40, 2), wood, 1)
        .solid(box(6, 1, 4, 14, 1) | box(22, 1, 4, 14, 1), wood, 1)
        .fill(box(7, 5, 1, 1) | box(23, 5, 1, 1) | box(7, 10, 1, 1) | box(23, 10, 1, 1), wood.dark);
}

Picture tree() {
    Canvas canvas(64, 64);
    canvas.solid(polygon({{28, 36}, {36, 36}, {36, 57}, {40, 63}, {24, 63}, {28, 57}}), wood, 4);
    const std::vector<Shape> boughs{oval(17, 2, 30, 26), oval(4, 13, 26, 24),  oval(35, 12, 26, 24),
                                    oval(7, 26, 26, 20), oval(31, 26, 26, 20), oval(19, 17, 26, 22)};
    for (const Shape& bough : boughs) {
        canvas.fill(bough.grown(), leaf.outline);
    }
    for (const Shape& bough : boughs) {
        const Shape leaves([](int x, int y) { return noise(x / 2, y, 19) == 0; });
        canvas.shade(bough, leaf, 4).fill(bough & leaves, leaf.light);
    }
    for (const Point apple : {Point{13, 22}, {29, 9}, {47, 20}, {33, 26}, {19, 36}, {45, 35}}) {
        canvas.solid(oval(apple.x, apple.y, 4, 4), red, 1);
    }
    return canvas;
}

Picture barn() {
    const Shape wall = polygon({{7, 63}, {7, 30}, {15, 13}, {32, 5}, {49, 13}, {57, 30}, {57, 63}});
    const Shape roof = line({{4, 32}, {13, 12}, {31, 4}}, 5).mirrored(64);
    return Canvas(64, 64)
        .solid(wall, red, 1)
        .fill(wall & Shape([](int x, int) { return x % 5 == 4; }), red.dark)
        .fill(wall & roof.moved(0, 4), red.dark)
        .solid(roof, {cocoa.outline, milk.dark, milk.mid, white}, 1)
        .fill(box(26, 17, 12, 12, 2), milk.mid)
        .fill(box(28, 19, 8, 8), ink)
        .shade(oval(27, 23, 10, 8) & box(28, 19, 8, 8), gold, 1)
        .fill(box(7, 34, 50, 2) | box(17, 39, 30, 24), milk.mid)
        .fill(box(19, 41, 12, 21).mirrored(64), red.dark)
        .fill((line({{19, 41}, {30, 61}}, 2) | line({{30, 41}, {19, 61}}, 2)).mirrored(64), milk.mid);
}

Picture soil() {
    const Shape bed = box(1, 2, 94, 13, 6);
    return Canvas(96, 16)
        .solid(bed, earth)
        .fill(bed & Shape([](int x, int y) { return y % 4 == 2 && y > 2 && noise(x / 3, y, 3) != 0; }), earth.dark);
}

Picture sunflower() {
    Canvas canvas(32, 48);
    canvas.solid(box(15, 20, 2, 27) | oval(6, 30, 10, 5) | oval(16, 35, 10, 5), leaf, 1);
    Shape petals = oval(8, 5, 16, 16);
    for (const Point tip : {Point{13, 1}, {7, 3}, {4, 8}, {4, 13}, {7, 17}, {13, 19}}) {
        petals = petals | oval(tip.x, tip.y, 6, 6).mirrored(32);
    }
    const Shape seeds = oval(11, 8, 10, 10);
    return canvas.solid(petals, gold, 1)
        .solid(seeds, earth, 1)
        .fill(seeds & Shape([](int x, int y) { return x % 2 == 0 && (x / 2 + y) % 2 == 0; }), earth.outline);
}

Picture pumpkin() {
    const Ramp rib{orange.dark, orange.dark, orange.mid, orange.light};
    return Canvas(32, 24)
        .solid(line({{15, 7}, {16, 3}, {18, 2}}, 2) | oval(7, 3, 7, 4), leaf, 1)
        .solid(oval(4, 7, 14, 16).mirrored(32), orange)
        .solid(oval(9, 8, 14, 14), rib, 1)
        .solid(oval(13, 8, 6, 14), rib, 1);
}

Picture carrots() {
    Canvas canvas(32, 24);
    for (const int x : {8, 23}) {
        canvas
            .solid(line({{x - 5, 6}, {x, 13}, {x, 3}, {x, 13}, {x + 5, 6}}) | oval(x - 1, 1, 3, 6) |
                       oval(x - 6, 5, 3, 4) | oval(x + 4, 5, 3, 4),
                   leaf, 1)
            .solid(oval(x - 3, 13, 7, 12) & box(0, 0, 32, 21), orange, 1)
            .shade(oval(x - 6, 20, 13, 4), earth, 1);
    }
    return canvas;
}

Picture flowers() {
    const Shape petals = stencil({" ### ", "#####", "#####", "#####", " ### "});
    Canvas canvas(16, 16);
    for (const auto& [at, color] : {std::pair{Point{1, 3}, white}, {{9, 6}, pink.mid}}) {
        canvas.fill(stencil({"  #  ", "  # #", "# ## ", " ##  "}).moved(at.x, at.y + 5), leaf.dark)
            .fill(petals.moved(at.x, at.y), color)
            .fill(box(at.x + 2, at.y + 2, 1, 1), gold.dark);
    }
    return canvas;
}

Picture churn() {
    const Shape can = polygon({{12, 6}, {20, 6}, {20, 9}, {24, 14}, {24, 29}, {8, 29}, {8, 14}, {12, 9}});
    return Canvas(32, 32)
        .paint([](int x, int y) {
            const int reach = 255 - (x - 16) * (x - 16) - 20 * (y - 28) * (y - 28);
            return mix(clear, rgb(0, 120), reach, 255);
        })
        .fill((oval(4, 10, 9, 9) - oval(6, 12, 5, 5)).mirrored(32), tin.outline)
        .solid(can, tin, 1)
        .fill(can & box(19, 0, 5, 32), rgb(0xB4B4B4))
        .fill(can & box(11, 10, 2, 18), white)
        .fill(box(8, 15, 16, 1) | box(8, 25, 16, 1), rgb(0x787878))
        .solid(box(10, 4, 12, 2) | box(14, 2, 4, 2), tin, 1);
}

} // namespace demo::art
