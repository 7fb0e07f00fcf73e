// The files here are put together field by field from Microsoft's description of the format.
#include "n64texconv/bmp.hpp"

#include "helpers.hpp"
#include "n64texconv/picture_file.hpp"

namespace test {
namespace {

void append(Bytes& out, const std::vector<std::uint32_t>& fields) {
    for (const std::uint32_t field : fields) {
        for (int i = 0; i < 4; ++i) {
            out.push_back(field >> 8 * i);
        }
    }
}

struct Bmp {
    int width;
    int height;
    std::uint32_t depth;
    Bytes rows;
    std::vector<std::uint32_t> tail = {}; ///< Masks or palette entries, from byte 54 on.
    std::uint32_t compression = 0;
    std::uint32_t header_size = 40;

    Bytes file() const {
        const auto offset = std::max<std::uint32_t>(54 + 4 * tail.size(), 14 + header_size);
        const auto size = static_cast<std::uint32_t>(rows.size());
        Bytes out{'B', 'M'};
        append(out, {offset + size, 0, offset, header_size, static_cast<std::uint32_t>(width),
                     static_cast<std::uint32_t>(height), depth << 16 | 1, compression, size, 2835, 2835,
                     depth <= 8 ? static_cast<std::uint32_t>(tail.size()) : 0, 0});
        append(out, tail);
        out.resize(offset);
        out.insert(out.end(), rows.begin(), rows.end());
        return out;
    }

    Picture decoded() const { return decode_picture(file()); }
};

std::vector<std::uint32_t> three_entries() {
    return {0xFF0000, 0x00FF00, 0x0000FF};
}

TEST(Bmp, KeepsIndicesAtEachDepthAndDirection) {
    const Palette palette{red, green, blue};
    EXPECT_EQ((Bmp{3, 2, 1, {0xA0, 0, 0, 0, 0x60, 0, 0, 0}, {0xFF0000, 0xFF00}}.decoded()),
              indexed(3, {0, 1, 1, 1, 0, 1}, {red, green}));
    EXPECT_EQ((Bmp{3, -2, 4, {0x21, 0x00, 0, 0, 0x02, 0x10, 0, 0}, three_entries()}.decoded()),
              indexed(3, {2, 1, 0, 0, 2, 1}, palette));
    EXPECT_EQ((Bmp{1, 2, 8, {2, 9, 9, 9, 1}, three_entries()}.decoded()), indexed(1, {1, 2}, palette));
    EXPECT_ERROR((Bmp{1, 1, 8, {3, 0, 0, 0}, three_entries()}.decoded()), "index 3");
}

TEST(Bmp, ReadsRuns) {
    const Bytes rle8{1, 2, 0, 3, 1, 0, 1, 0, 0, 0, 0, 2, 1, 1, 9, 2, 0, 1};
    EXPECT_THAT((Bmp{4, 3, 8, rle8, three_entries(), 1}.decoded().indices),
                ElementsAre(0, 2, 2, 2, 0, 0, 0, 0, 2, 1, 0, 1));
    const Bytes rle4{3, 0x12, 0, 5, 0x01, 0x20, 0x10, 0, 0, 1};
    EXPECT_THAT((Bmp{8, 1, 4, rle4, three_entries(), 2}.decoded().indices), ElementsAre(1, 2, 1, 0, 1, 2, 0, 1));
}

TEST(Bmp, AFewRunsDoNotMakeAHugePicture) {
    EXPECT_ERROR((Bmp{1024, 60'000, 8, {0, 1}, three_entries(), 1}.decoded()), "too little image data");
    EXPECT_EQ((Bmp{1024, 1024, 8, {0, 1}, three_entries(), 1}.decoded().texels()), 1024 * 1024);
}

TEST(Bmp, ReadsTrueColour) {
    EXPECT_THAT((Bmp{1, 2, 24, {1, 2, 3, 0, 255, 0, 0, 0}}.decoded().pixels), ElementsAre(blue, Color{3, 2, 1, 255}));
    EXPECT_THAT((Bmp{2, 1, 16, {0x00, 0x7C, 0x10, 0x00}}.decoded().pixels), ElementsAre(red, Color{0, 0, 132, 255}));
    EXPECT_THAT((Bmp{1, 1, 16, {0x00, 0x04, 0, 0}, {0xF800, 0x7E0, 0x1F}, 3}.decoded().pixels),
                ElementsAre(Color{0, 130, 0, 255}));
}

TEST(Bmp, TakesAlphaWhereThereIsSome) {
    EXPECT_THAT((Bmp{2, 1, 32, {0, 0, 255, 0, 1, 2, 3, 4}}.decoded().pixels),
                ElementsAre(Color{255, 0, 0, 0}, Color{3, 2, 1, 4}));
    EXPECT_THAT((Bmp{1, 1, 32, {0, 0, 255, 0}}.decoded().pixels), ElementsAre(red));
    EXPECT_THAT((Bmp{1, 1, 32, {0, 0, 255, 9}, three_entries(), 3}.decoded().pixels), ElementsAre(red));
    for (const std::uint32_t header_size : {56, 108, 124}) {
        EXPECT_THAT(
            (Bmp{1, 1, 32, {0, 2, 3, 4}, {0xFF000000, 0xFF0000, 0xFF00, 0xFF}, 3, header_size}.decoded().pixels),
            ElementsAre(Color{4, 3, 2, 0}));
    }
}

TEST(Bmp, ReadsTheOs2Header) {
    Bytes file{'B', 'M'};
    append(file, {36, 0, 32, 12, 1 << 16 | 2, 1 << 16 | 1});
    file.insert(file.end(), {255, 0, 0, 0, 0, 255, 0x80, 0, 0, 0});
    EXPECT_EQ(decode_bmp(file), indexed(2, {1, 0}, {blue, red}));
}

TEST(Bmp, RefusesWhatIsCutShortOrHuge) {
    for (const Bytes& file : {Bmp{4, 2, 24, Bytes(24)}.file(), Bmp{2, 1, 8, {2, 1, 0, 1}, three_entries(), 1}.file()}) {
        for (std::size_t size = 2; size < file.size(); ++size) {
            EXPECT_ERROR(decode_bmp(ByteView(file).first(size)), "cut short");
        }
    }
    EXPECT_ERROR((Bmp{100000, INT32_MIN, 24, {}}.decoded()), "too large");
    EXPECT_ERROR((Bmp{1, 1, 24, Bytes(4), {}, 5}.decoded()), "compression 5");
}

TEST(Bmp, WritesTheSmallestDepthThatHoldsThePicture) {
    EXPECT_EQ(encode_bmp(rows_of(1, {blue, {3, 2, 1, 255}})), (Bmp{1, 2, 24, {1, 2, 3, 0, 255, 0, 0, 0}}.file()));
    EXPECT_EQ(encode_bmp(indexed(3, {2, 1, 2}, {red, green, blue})),
              (Bmp{3, 1, 4, {0x21, 0x20, 0, 0}, three_entries()}.file()));
    EXPECT_EQ(encode_bmp(indexed(3, {1, 0, 1}, {red, green})),
              (Bmp{3, 1, 1, {0xA0, 0, 0, 0}, {0xFF0000, 0xFF00}}.file()));
    const Bmp with_alpha{1, 1, 32, {3, 2, 1, 0}, {0xFF0000, 0xFF00, 0xFF, 0xFF000000, 0x73524742}, 3, 108};
    EXPECT_EQ(encode_bmp(indexed(1, {0}, {{1, 2, 3, 0}})), with_alpha.file());
}

TEST(PictureFile, NamesOtherTypes) {
    EXPECT_ERROR(decode_picture(bytes_of("RIFF....WEBP")), "WebP");
    EXPECT_ERROR(decode_picture(bytes_of("version https://git-lfs.github.com/spec/v1")), "git lfs pull");
    EXPECT_ERROR(decode_picture({}), "empty");
}

} // namespace
} // namespace test
