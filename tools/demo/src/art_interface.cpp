#include "art.hpp"

namespace demo::art {
namespace {

Shape glyphs() {
    // clang-format off
    return stencil({
        "     #                    #                   #    #    ##  ###  #  #  ##   ## ",
        "     #                                        #   ##   #  #    # #  # #    #  #",
        " ##  ###   ###  ##   ### ##   ###  # ##  ### ####  #      #    # #  # #    #  #",
        "   # #  # #    #  # #  #  #   #  # ##   #     #    #     #   ##  #### ###   ## ",
        " ### #  # #    #### #  #  #   #  # #     ##   #    #    #      #    # #  # #  #",
        "#  # #  # #    #    #  #  #   #  # #       #  #    #   #       #    # #  # #  #",
        " ### ###   ###  ###  ### ###  #  # #    ###    ## ###  #### ###     #  ##   ## ",
        "                       #",
        "                     ## ",
    });
    // clang-format on
}

// A letter three times as large, with round strokes that join neighbouring texels.
Shape large_letter(char letter) {
    const int left = static_cast<int>(letters.find(letter)) * letter_width;
    const Shape glyph = glyphs().moved(-left, 0) & box(0, 0, letter_width, letter_height);
    Shape strokes = box(0, 0, 0, 0);
    for (int i = 0; i < letter_width * letter_height; ++i) {
        const Point from{i % letter_width, i / letter_width};
        for (const Point step : {Point{1, 0}, {0, 1}, {1, 1}, {-1, 1}}) {
            const Point to{from.x + step.x, from.y + step.y};
            const bool cuts_corner = step.x * step.y != 0 && (glyph.has(from.x, to.y) || glyph.has(to.x, from.y));
            if (glyph.has(from.x, from.y) && glyph.has(to.x, to.y) && !cuts_corner) {
                strokes = strokes | line({{3 * from.x, 3 * from.y}, {3 * to.x, 3 * to.y}}, 3);
            }
        }
    }
    return strokes;
}

} // namespace

Picture font() {
    return Canvas(96, 16).fill(glyphs(), white);
}

Picture title() {
    Canvas canvas(128, 32);
    int x = 6;
    for (const char letter : std::string_view("n64asset")) {
        const Shape shape = large_letter(letter).moved(x, 6);
        const Ramp& ramp = letter <= '9' ? gold : milk;
        canvas.fill(shape.grown().moved(0, 1), water.outline).fill(shape.grown(), water.outline).shade(shape, ramp, 1);
        x += 15;
    }
    return canvas;
}

Picture shelf() {
    return Canvas(32, 48)
        .paint([](int x, int y) { return noise(x / 8 + y, y, 7) == 0 ? rgb(0x885030) : wood.dark; })
        .fill(box(0, 0, 32, 1), wood.outline)
        .fill(box(0, 1, 32, 1), wood.light)
        .fill(box(0, 2, 32, 1), wood.mid)
        .fill(box(0, 37, 32, 11), wood.outline);
}

Picture card() {
    return Canvas(32, 32).fill(box(0, 0, 32, 32, 3), rgb(0x405078));
}

} // namespace demo::art
