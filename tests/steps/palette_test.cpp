// Schemes, fixed palettes and their files, despeckling and outlines.
#include "n64texconv/palette_file.hpp"

#include "helpers.hpp"

namespace test {
namespace {

using namespace std::string_view_literals;

Picture schemes() {
    return rows_of(2, {red, green, green, red, blue, clear});
}

TEST(Recolor, SwapsAtOnceAndKeepsAlphaAndOtherColours) {
    const Picture picture = rows_of(4, {{255, 0, 0, 90}, green, blue, {254, 0, 0, 255}});
    EXPECT_THAT(edited(picture, {{"recolor", schemes()}}),
                ElementsAre(Color{0, 255, 0, 90}, red, blue, Color{254, 0, 0, 255}));
    EXPECT_EQ(edited(picture, {{"recolor", schemes()}, {"row", "2"}})[1], green);
    EXPECT_EQ(edited(picture, {{"recolor", schemes()}, {"row", "0"}}), picture.pixels);
    EXPECT_ERROR(edited(picture, {{"recolor", schemes()}, {"row", "3"}}), "no row 3");
    EXPECT_ERROR(edited(picture, {{"recolor", noise(1, 257, 1)}}), "at most 256 rows");
}

TEST(Recolor, MatchesAtThePrecisionOfTheFormat) {
    const Picture picture = rows_of(2, {{248, 7, 7, 255}, {247, 0, 0, 255}});
    EXPECT_THAT(words(texels(picture, Format::rgba16, {{"recolor", schemes()}})), ElementsAre(0x07C1, 0xF001));
    EXPECT_THAT(
        texels(rows_of(2, {grey(0x40), grey(0x50)}), Format::i4, {{"recolor", rows_of(1, {grey(0x44), white})}}),
        ElementsAre(0xF5));
}

TEST(Recolor, GivesATlutForEachRowAndMovesNoIndex) {
    const Picture picture = indexed(4, {3, 2, 1, 0}, {white, green, red, red});
    const Converted result = converted(picture, Format::ci8, {{"recolor", schemes()}, {"row", "all"}});
    EXPECT_EQ(result.textures[0].data, picture.indices);
    ASSERT_EQ(result.tluts.size(), 3);
    EXPECT_THAT(words(result.tluts[0]), ElementsAre(0xFFFF, 0x07C1, 0xF801, 0xF801));
    EXPECT_THAT(words(result.tluts[1]), ElementsAre(0xFFFF, 0xF801, 0x07C1, 0x07C1));
    EXPECT_THAT(words(result.tluts[2]), ElementsAre(0xFFFF, 0x07C1, 0x003F, 0x003F));
    EXPECT_ERROR(converted(picture, Format::rgba16, {{"recolor", schemes()}, {"row", "all"}}), "needs ci4 or ci8");
}

TEST(Recolor, FindsColoursThatTheQuantizerRounded) {
    // Rounding takes each of these to another 5-bit level than truncating does.
    const Color skin{250, 7, 120, 255};
    const Color coat{15, 241, 7, 255};
    const Picture picture = rows_of(4, {skin, coat, coat, white, skin, skin, coat, white});
    const Converted result = converted(picture, Format::ci4, {{"recolor", rows_of(2, {skin, coat, blue, red})}});
    EXPECT_EQ(result.textures[0].data, texels(picture, Format::ci4));
    EXPECT_THAT(true_color(preview(result, 0, {Format::ci4}, {})).pixels,
                ElementsAre(blue, red, red, white, blue, blue, red, white));
}

TEST(Recolor, StarterSchemeListsVisibleColoursOnce) {
    EXPECT_EQ(starter_scheme(rows_of(4, {blue, clear, {0, 0, 255, 9}, red})), rows_of(2, {blue, red, blue, red}));
    EXPECT_EQ(starter_scheme(indexed(1, {1}, {green, red})), rows_of(2, {green, red, green, red}));
    EXPECT_ERROR(starter_scheme(noise(128, 64, 1)), "more than 4096");
}

int distance(Color x, Color y) {
    return (x.r - y.r) * (x.r - y.r) + (x.g - y.g) * (x.g - y.g) + (x.b - y.b) * (x.b - y.b);
}

TEST(FixedPalette, AgreesWithTryingEveryEntry) {
    for (const int side : {2, 5, 16}) {
        const Picture swatch = noise(side, side, side);
        const Picture picture = noise(48, 48, 7);
        Bytes nearest;
        for (const Color color : picture.pixels) {
            const auto closer = [&](Color x, Color y) { return distance(x, color) < distance(y, color); };
            nearest.push_back(std::ranges::min_element(swatch.pixels, closer) - swatch.pixels.begin());
        }
        EXPECT_EQ(texels(picture, Format::ci8, {{"palette", swatch}}), nearest);
        const Picture expected = indexed(48, nearest, swatch.pixels);
        EXPECT_EQ(edit_picture(picture, steps_of({{"palette", swatch}})), expected);
        EXPECT_EQ(texels(picture, Format::rgba32, {{"palette", swatch}}), texels(expected, Format::rgba32));
    }
}

TEST(FixedPalette, AddsATransparentEntryInTheColourOfTheEdge) {
    const Picture picture = rows_of(4, {{250, 9, 9, 200}, {0, 0, 255, 127}, red, blue});
    const Converted result = converted(picture, Format::ci4, {{"palette", rows_of(2, {blue, red})}});
    EXPECT_THAT(result.textures[0].data, ElementsAre(0x12, 0x10));
    EXPECT_THAT(words(result.tluts[0], 3), ElementsAre(0x003F, 0xF801, 0xF800));
    EXPECT_ERROR(converted(picture, Format::ci4, {{"palette", noise(4, 4, 1)}}), "transparent texels need one more");
}

TEST(FixedPalette, UsesItsOwnTransparentEntryForHolesAlone) {
    EXPECT_THAT(texels(rows_of(2, {black, clear}), Format::ci8, {{"palette", rows_of(2, {clear, white})}}),
                ElementsAre(1, 0));
}

TEST(FixedPalette, DropsFillerThatDoesNotFit) {
    Colors padded(256, black);
    padded[0] = red;
    EXPECT_EQ(converted(noise(4, 4, 1), Format::ci4, {{"palette", rows_of(16, padded)}}).colors, 16);
    EXPECT_ERROR(converted(noise(4, 4, 1), Format::ci4, {{"palette", noise(17, 1, 1)}}), "17 colours");
}

TEST(FixedPalette, DithersOnRequest) {
    const Picture flat = rows_of(16, Colors(256, grey(128)));
    const Step palette("palette", rows_of(2, {black, white}));
    EXPECT_THAT(texels(flat, Format::ci8, {palette}), testing::Each(1));
    EXPECT_THAT(texels(flat, Format::ci8, {palette, {"dither", "floyd-steinberg"}, {"dither-strength", "1"}}),
                testing::IsSupersetOf({0, 1}));
}

TEST(PaletteFile, ReadsEachKindAsItIsSaved) {
    const Palette expected{{1, 2, 3, 255}, {250, 0, 99, 255}};
    for (const std::string_view text :
         {"GIMP Palette\nName: two\nColumns: 2\n#\n  1   2   3\tDark one\n250 0 99 #fa0063\n"sv,
          "\xEF\xBB\xBFgimp palette\r\n\r\n1\t2\t3\r\n\r\n250 0 99"sv,
          "JASC-PAL\r\n0100\r\n2\r\n1 2 3\r\n250 0 99\r\n"sv, "JASC-PAL\r0100\r2\r1 2 3 255\r250 0 99 255\r"sv,
          "RIFF\x22\0\0\0PAL junk\1\0\0\0xxdata\x0C\0\0\0\0\3\2\0\1\2\3\0\xFA\0\x63\0"sv}) {
        EXPECT_EQ(decode_palette(bytes_of(text)), expected) << text;
    }
    EXPECT_THAT(decode_palette(bytes_of("GIMP Palette\nChannels: RGBA\n#\n0 0 0 0 Clear\n")), ElementsAre(clear));

    Bytes act{'B', 'M', 3, 250, 0, 99};
    act.resize(768);
    EXPECT_EQ(decode_palette(act, "A.ACT").size(), 256);
    act.insert(act.end(), {0, 2, 0, 1});
    EXPECT_THAT(decode_palette(act, "a.act"), ElementsAre(Color{'B', 'M', 3, 255}, Color{250, 0, 99, 0}));
}

TEST(PaletteFile, ReadsASwatchRowByRowAtAnyZoom) {
    const Picture swatch = rows_of(3, {red, red, blue, green, white, black});
    Picture zoomed{12, 8};
    for (int i = 0; i < 96; ++i) {
        zoomed.pixels.push_back(swatch.pixels[i / 48 * 3 + i % 12 / 4]);
    }
    EXPECT_EQ(decode_palette(libpng_encode(swatch)), swatch.pixels);
    EXPECT_EQ(decode_palette(libpng_encode(zoomed)), swatch.pixels);
}

TEST(PaletteFile, SaysWhatIsWrong) {
    EXPECT_ERROR(decode_palette(bytes_of("GIMP Palette\r\n\r\n1 2 300\r\n")), "line 3");
    EXPECT_ERROR(decode_palette(bytes_of("GIMP Palette\n")), "no colours");
    EXPECT_ERROR(decode_palette(bytes_of("JASC-PAL\n0100\n3\n1 2 3\n")), "promises 3");
    EXPECT_ERROR(decode_palette(bytes_of("\xFF\xFEG")), "UTF-16");
    EXPECT_ERROR(decode_palette(Bytes(700), "a.act"), "768 or 772");
    EXPECT_ERROR(decode_palette({}), "not a palette");
    EXPECT_ERROR(decode_palette(libpng_encode(noise(32, 32, 1))), "more than 256");
}

/// One pass, by counting with a map.
Bytes commonest_around(const Bytes& indices, int side) {
    Bytes out = indices;
    for (int at = 0; at < side * side; ++at) {
        std::map<int, int> votes;
        Bytes near;
        for (int other = 0; other < side * side; ++other) {
            if (std::abs(other / side - at / side) <= 1 && std::abs(other % side - at % side) <= 1) {
                ++votes[indices[other]];
                near.push_back(indices[other]);
            }
        }
        for (const std::uint8_t index : near) {
            out[at] = votes[index] > votes[out[at]] ? index : out[at];
        }
    }
    return out;
}

TEST(Despeckle, AgreesWithCounting) {
    Picture picture = indexed(12, Bytes(144), {red, green, blue, white});
    std::ranges::transform(noise(12, 12, 5).pixels, picture.indices.begin(), [](Color color) { return color.r % 4; });
    Picture expected = picture;
    for (const char* const passes : {"1", "2", "3"}) {
        expected.indices = commonest_around(expected.indices, 12);
        EXPECT_EQ(texels(picture, Format::ci8, {{"despeckle", passes}}), expected.indices);
        EXPECT_EQ(edited(true_color(picture), {{"despeckle", passes}}), true_color(expected).pixels);
    }
}

TEST(Outline, HasAnEntryApartFromBlackPaint) {
    const Picture paint = rows_of(4, {black, black, red, red});
    for (const Color paper : {clear, white}) {
        const Converted result = converted(paint, Format::ci8,
                                           {{"palette", rows_of(2, {black, red})},
                                            {"despeckle", "1"},
                                            {"recolor", rows_of(1, {black, blue})},
                                            {"outline", rows_of(4, {paper, black, paper, paper})}});
        EXPECT_THAT(result.textures[0].data, ElementsAre(0, 2, 1, 1));
        EXPECT_THAT(words(result.tluts[0], 3), ElementsAre(0x003F, 0xF801, 0x0001));
    }
}

TEST(Outline, GetsRoomInAMadePalette) {
    Picture lines = rows_of(8, Colors(64, clear));
    lines.pixels[9] = blue;
    const Converted result = converted(noise(8, 8, 1), Format::ci8, {{"colors", "4"}, {"outline", lines}});
    EXPECT_EQ(words(result.tluts[0]).at(3), 0x003F);
    EXPECT_EQ(result.textures[0].data[9], 3);
    EXPECT_EQ(std::ranges::count(result.textures[0].data, 3), 1);
    EXPECT_EQ(edited(noise(8, 8, 1), {{"outline", lines}})[9], blue);
    EXPECT_ERROR(edited(noise(4, 8, 1), {{"outline", lines}}), "is 8x8, but the texture is 4x8");
    EXPECT_ERROR(steps_of({{"outline", rows_of(1, {white})}}), "no lines");
}

} // namespace
} // namespace test
