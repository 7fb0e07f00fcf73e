// Groups in which some pictures were replaced.
#include <gmock/gmock.h>

#include "pictures.hpp"

namespace {

using namespace pictures;
using testing::HasSubstr;
using testing::ThrowsMessage;

Picture drawn_in(const Palette& colors) {
    return true_color(indexed(16, 16, colors, static_cast<int>(colors.size())));
}

Palette part(const Palette& palette, int first, int count) {
    return {palette.begin() + first, palette.begin() + first + count};
}

TEST(DrawsWith, ComparesUsedEntriesAsStored) {
    const Picture picture = indexed(4, 4, {rgb(8, 8, 8), rgb(16, 16, 16), rgb(99, 99, 99)}, 2);
    EXPECT_TRUE(draws_with(picture, Palette{rgb(15, 8, 8), rgb(16, 16, 16)}, PaletteFormat::rgba16));
    EXPECT_FALSE(draws_with(picture, Palette{rgb(15, 8, 8), rgb(16, 16, 16)}, PaletteFormat::ia16));
    EXPECT_FALSE(draws_with(picture, Palette{rgb(8, 8, 8)}, PaletteFormat::rgba16));
    EXPECT_FALSE(draws_with(true_color(picture), picture.palette, PaletteFormat::rgba16));
}

TEST(Previous, FillsUnusedEntriesBeforeGrowing) {
    const Palette previous = exact_palette(12);
    const Picture old = indexed(8, 8, previous, 8);
    for (const int added : {3, 4, 8}) {
        const Picture newcomer = drawn_in(exact_palette(added, 100));
        const Quantized result = quantize_all({newcomer, old}, {.max_colors = 16}, previous);
        EXPECT_EQ(shown(result), newcomer.pixels);
        EXPECT_EQ(result.indices[1], old.indices);
        EXPECT_EQ(part(result.palette, 0, 8), part(previous, 0, 8));
        EXPECT_EQ(result.palette.size(), std::max(12, 8 + added));
    }
}

TEST(Previous, FillsPaddingFirst) {
    Palette previous = exact_palette(6);
    previous.resize(10, exact(0, 0, 0));
    const Quantized result = quantize_all({drawn_in(exact_palette(3, 100))}, {}, previous);
    EXPECT_EQ(part(result.palette, 0, 6), part(previous, 0, 6));
}

TEST(Previous, KeepsSlotsWhenEveryPictureIsReplaced) {
    const Palette previous = exact_palette(16);
    const Quantized result = quantize_all({drawn_in({previous[9], previous[2]})}, {.max_colors = 16}, previous);
    EXPECT_EQ(result.palette, previous);
    EXPECT_THAT(result.indices[0], testing::Each(testing::AnyOf(9, 2)));
}

TEST(Previous, MergesRepeatedColorsToLoseNothing) {
    Palette previous = exact_palette(4);
    previous[3] = previous[0];
    const Picture old = indexed(4, 4, previous, 4);
    const Picture newcomer = drawn_in(exact_palette(1, 100));
    const Quantized result = quantize_all({newcomer, old}, {.max_colors = 4}, previous);
    EXPECT_EQ(shown(result, 0), newcomer.pixels);
    EXPECT_EQ(shown(result, 1), true_color(old).pixels);
}

TEST(Previous, LeavesUntouchedPicturesAloneWhileThereIsRoom) {
    for (const int size : {16, 256}) {
        Palette previous = exact_palette(size);
        previous[1] = previous[0];
        previous[2] = rgb(33, 66, 99, 0);
        const Picture old = indexed(16, 16, previous, size / 2);
        const Quantized result = quantize_all({old, photo(64, 64, 1)}, {.max_colors = size}, previous);
        EXPECT_EQ(result.indices[0], old.indices);
        EXPECT_EQ(shown(result), true_color(old).pixels);
    }
}

TEST(Previous, SharesAFullPalette) {
    std::vector<Picture> group{photo(32, 32, 1), photo(32, 32, 2), photo(32, 32, 3), photo(32, 32, 4)};
    const Quantized first = quantize_all(group, {});
    for (std::size_t i = 0; i < group.size(); ++i) {
        group[i] = {32, 32, {}, first.indices[i], first.palette};
    }
    group.push_back(photo(16, 16, 9));
    const Quantized shared = quantize_all(group, {}, first.palette);
    const Quantized kept = quantize_all(group, {.keep_palette = true}, first.palette);
    EXPECT_LT(error_of(group[4], shown(shared, 4)), error_of(group[4], shown(kept, 4)) / 2);
    std::size_t unchanged = 0;
    for (std::size_t i = 0; i < 1024; ++i) {
        const std::uint8_t index = first.indices[0][i];
        if (shared.palette[index] == first.palette[index]) {
            ++unchanged;
            ASSERT_EQ(shared.indices[0][i], index);
        }
    }
    EXPECT_GT(unchanged, 700);
}

TEST(KeepPalette, MapsOnlyTheNewcomer) {
    const Palette previous{exact(0, 0, 0), exact(31, 0, 0), rgb(0, 0, 0, 0), exact(31, 0, 0), exact(0, 0, 31)};
    const Picture old = indexed(4, 4, previous, 5);
    const Picture newcomer = paint(3, 1, [](int x, int) {
        return std::array{rgb(240, 20, 0), rgb(9, 9, 9, 20), rgb(10, 10, 220)}[x];
    });
    const Quantized result = quantize_all({old, newcomer}, {.keep_palette = true}, previous);
    EXPECT_EQ(result.palette, previous);
    EXPECT_EQ(result.indices, (std::vector<Bytes>{old.indices, {1, 2, 4}}));
}

TEST(KeepPalette, GivesFaintTexelsTheTransparentEntryOfIa16) {
    const Picture faint = paint(1, 1, [](int, int) { return rgb(255, 255, 255, 9); });
    const Quantized result = quantize_all({faint}, {.format = PaletteFormat::ia16, .keep_palette = true},
                                          {rgb(255, 255, 255), rgb(255, 255, 255, 0)});
    EXPECT_EQ(result.indices[0], Bytes{1});
}

TEST(KeepPalette, NamesTheEntryThatIsMissing) {
    const auto keeping = [](Color texel, Color entry) {
        return [=] { quantize_all({drawn_in({texel})}, {.keep_palette = true}, {entry}); };
    };
    EXPECT_THAT(keeping(Color{}, exact(1, 2, 3)), ThrowsMessage<Error>(HasSubstr("no transparent entry")));
    EXPECT_THAT(keeping(exact(1, 2, 3), Color{}), ThrowsMessage<Error>(HasSubstr("no opaque entry")));
}

} // namespace
