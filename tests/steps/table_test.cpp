// Setting and combining steps, and the palettes that convert() keeps.
#include "helpers.hpp"

namespace test {
namespace {

TEST(Steps, NamesTheNearestStep) {
    EXPECT_ERROR(steps_of({{"recolour", "x"}}), "did you mean recolor?");
}

TEST(Steps, RefusesBadValues) {
    for (const auto& bad : std::map<std::string, std::string>{{"chroma-key", "F0F"},
                                                              {"resize", "32"},
                                                              {"colors", "0"},
                                                              {"row", "256"},
                                                              {"dither-strength", "nan"},
                                                              {"effort", "max"},
                                                              {"bleed", "2"},
                                                              {"mipmaps", "9"}}) {
        EXPECT_ERROR(steps_of({{bad.first, bad.second}}), "not '" + bad.second + "'");
    }
    EXPECT_ERROR(steps_of({{"resize", "9000x9000"}}), "too large");
    EXPECT_ERROR(steps_of({{"grade", bytes_of("GIF89a")}}), "file: line 1");
}

TEST(Steps, RefusesWhatWouldDoNothing) {
    EXPECT_ERROR(steps_of({{"row", "1"}}), "without recolor");
    EXPECT_ERROR(steps_of({{"grade-strength", "0.5"}}), "without grade");
    EXPECT_ERROR(steps_of({{"keep-palette"}, {"colors", "4"}}), "contradict");
    const Picture picture = noise(8, 8, 1);
    EXPECT_ERROR(converted(picture, Format::rgba16, {{"colors", "4"}}), "needs a TLUT");
    EXPECT_ERROR(converted(picture, Format::rgba16, {{"quality", "50"}}), "backgrounds");
    EXPECT_ERROR(converted(picture, Format::ci8, {{"keep-palette"}}), "no palette to keep");
    EXPECT_ERROR(edited(picture, {{"mipmaps", "2"}}), "does nothing for a picture");
    EXPECT_ERROR(edited(picture, {{"round"}}), "need a format");
}

TEST(Steps, LaterSettingsReplaceEarlierOnesAndLeaveTheRest) {
    const Picture picture = rows_of(2, {red, green, blue, white});
    const Steps first = steps_of({{"flip-x"}, {"flip-y"}, {"chroma-key", "#ff0000"}});
    Steps merged = first;
    merged.merge(steps_of({{"FLIP-X", "False"}, {"chroma-key", "none"}}));
    EXPECT_THAT(edit_picture(picture, merged).pixels, ElementsAre(blue, white, red, green));
    EXPECT_THAT(edit_picture(picture, first).pixels, ElementsAre(white, blue, green, Color{255, 0, 0, 0}));
    EXPECT_NO_THROW(convert({{picture, merged}}, {{Format::i8}}));
}

TEST(Convert, AWrongSizeGivesBothSizesAndItsInput) {
    const auto run = [](const std::vector<Step>& list) {
        return convert({{noise(4, 4, 1)}, {noise(8, 2, 2), steps_of(list), Size{4, 4}}}, {{Format::ci8}});
    };
    EXPECT_THAT([&] { run({}); }, testing::Throws<InputError>(
                                      testing::Property(&InputError::faults, testing::ElementsAre(testing::Key(1)))));
    EXPECT_ERROR(run({}), "is 8x2, but the original is 4x4");
    EXPECT_ERROR(run({{"resize", "2x2"}}), "is 2x2, but the original is 4x4");
    EXPECT_ERROR(run({{"resize", "original"}, {"mipmaps", "2"}}), "new-size");
    EXPECT_EQ(run({{"resize", "original"}}).textures[1].data.size(), 16);
    EXPECT_EQ(run({{"new-size"}}).textures[1].size, (Size{8, 2}));
}

TEST(KeptPalette, IsCutToTheLimit) {
    Palette palette(40, blue);
    palette[3] = red;
    const Converted result = converted(indexed(2, {3, 15}, palette), Format::ci4);
    EXPECT_FALSE(result.quantized);
    EXPECT_THAT(result.textures[0].data, ElementsAre(0x3F));
    EXPECT_EQ(result.colors, 16);
    EXPECT_TRUE(converted(indexed(2, {3, 16}, palette), Format::ci4).quantized);
}

TEST(KeptPalette, IsTheLongestOfThoseThatAgreeAsStored) {
    const Converted result = convert(
        {{indexed(2, {1, 0}, {red, {0, 250, 7, 255}})}, {indexed(2, {2, 1}, {red, green, blue})}}, {{Format::ci8}});
    EXPECT_FALSE(result.quantized);
    EXPECT_THAT(words(result.tluts[0]), ElementsAre(0xF801, 0x07C1, 0x003F, 0));
}

TEST(KeptPalette, IsTheCommonestIfOnlyUnusedEntriesDiffer) {
    const Picture usual = indexed(2, {0, 1}, {red, green, blue});
    const Converted result = convert({{indexed(2, {0, 2}, {red, black, blue})}, {usual}, {usual}}, {{Format::ci8}});
    EXPECT_FALSE(result.quantized);
    EXPECT_THAT(words(result.tluts[0], 3), ElementsAre(0xF801, 0x07C1, 0x003F));
}

TEST(KeptPalette, EndsWhereTheTlutDoes) {
    Picture picture = indexed(2, {0, 5}, {red, green, blue, white, black, black});
    picture.tlut_length = 4;
    const Converted result = convert({{picture}}, {{Format::ci8}, 4});
    EXPECT_THAT(result.textures[0].data, ElementsAre(0, 5));
    EXPECT_THAT(words(result.tluts[0]), ElementsAre(0xF801, 0x07C1, 0x003F, 0xFFFF));
}

TEST(KeptPalette, KeepPaletteMapsToTheOriginal) {
    const Converted result = convert({{indexed(2, {0, 1}, {{0, 0, 200, 255}, {220, 10, 10, 255}})}},
                                     {{Format::ci8}, 0, {red, green, blue}, steps_of({{"keep-palette"}})});
    EXPECT_THAT(result.textures[0].data, ElementsAre(2, 0));
    EXPECT_THAT(words(result.tluts[0], 3), ElementsAre(0xF801, 0x07C1, 0x003F));
    EXPECT_NEAR(result.textures[0].error, std::sqrt((55 * 55 + 35 * 35 + 200) / 6.0), 1e-9);
}

TEST(MadePalette, ObeysColors) {
    const Converted result = converted(noise(16, 16, 3), Format::ci8, {{"colors", "5"}, {"effort", "fast"}});
    EXPECT_EQ(result.colors, 5);
    EXPECT_THAT(result.textures[0].data, testing::Each(testing::Lt(5)));
}

/// Each step on its own, with files that suit a picture of 16x4.
std::vector<Steps> single_steps() {
    const Picture art = noise(16, 4, 1, true);
    const std::vector<std::vector<Step>> lists{{{"alpha-map", art}},
                                               {{"chroma-key", "808080"}, {"chroma-tolerance", "70"}},
                                               {{"resize", "16x3"}},
                                               {{"alpha-threshold", "90"}},
                                               {{"palette", noise(3, 2, 2, true)}},
                                               {{"colors", "2"}},
                                               {{"keep-palette"}},
                                               {{"despeckle", "2"}},
                                               {{"recolor", art}},
                                               {{"recolor", art}, {"row", "all"}},
                                               {{"outline", art}},
                                               {{"flip-x"}, {"flip-y"}},
                                               {{"grade", noise(4, 2, 3)}},
                                               {{"bleed"}},
                                               {{"mipmaps", "all"}},
                                               {{"round"}},
                                               {{"dither", "floyd-steinberg"}},
                                               {{"swap-rows"}}};
    std::vector<Steps> steps(lists.size());
    std::ranges::transform(lists, steps.begin(), steps_of);
    return steps;
}

TEST(Steps, AnyMixGivesASoundTextureOrAnError) {
    const std::vector<Steps> singles = single_steps();
    const Picture sprite = edit_picture(noise(16, 4, 4, true), steps_of({{"palette", noise(5, 1, 5)}}));
    std::mt19937 chance(1);
    int converted_count = 0;
    for (int round = 0; round < 1500; ++round) {
        Steps steps;
        for (int i = 0; i < 4; ++i) {
            steps.merge(singles[chance() % singles.size()]);
        }
        const Format format = round % 2 == 0 ? Format::ci4 : static_cast<Format>(chance() % format_names.size());
        const Encoding encoding{format, static_cast<PaletteFormat>(chance() % 2)};
        const Picture other = chance() % 2 == 0 ? sprite : noise(16, 4, round, true);
        Converted result;
        try {
            steps.check();
            result = convert({{other, steps}, {sprite}}, {encoding, 0, {}, steps});
        } catch (const Error&) {
            continue;
        }
        ++converted_count;
        ASSERT_LE(result.colors, encoding.max_colors()) << round;
        // An index past the TLUT would make the preview's palette longer.
        ASSERT_EQ(preview(result, 0, encoding, steps).palette.size(), result.colors) << round;
        ASSERT_EQ(preview(result, 1, encoding, {}).palette.size(), result.colors) << round;
    }
    EXPECT_GT(converted_count, 700);
}

} // namespace
} // namespace test
