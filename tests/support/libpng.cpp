#include "support/libpng.hpp"

#include <cstring>

#include <png.h>

namespace test {

using namespace n64texconv;

namespace {

[[noreturn]] void fail(png_structp /*png*/, png_const_charp message) {
    throw std::runtime_error(message);
}

void ignore(png_structp /*png*/, png_const_charp /*message*/) {}

struct Reader {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, ignore);
    png_infop info = png_create_info_struct(png);
    ~Reader() { png_destroy_read_struct(&png, &info, nullptr); }
};

struct Writer {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, ignore);
    png_infop info = png_create_info_struct(png);
    ~Writer() { png_destroy_write_struct(&png, &info); }
};

std::vector<png_bytep> row_pointers(void* data, std::size_t size, int height) {
    std::vector<png_bytep> rows(height);
    for (int y = 0; y < height; ++y) {
        rows[y] = static_cast<png_bytep>(data) + size / height * y;
    }
    return rows;
}

} // namespace

Picture libpng_decode(ByteView file) {
    Reader reader;
    png_set_read_fn(reader.png, &file, [](png_structp png, png_bytep out, std::size_t size) {
        auto& rest = *static_cast<ByteView*>(png_get_io_ptr(png));
        if (size > rest.size()) {
            png_error(png, "cut short");
        }
        std::memcpy(out, rest.data(), size);
        rest = rest.subspan(size);
    });
    png_read_info(reader.png, reader.info);
    png_set_expand(reader.png);
    png_set_strip_16(reader.png);
    png_set_gray_to_rgb(reader.png);
    png_set_add_alpha(reader.png, 0xFF, PNG_FILLER_AFTER);
    png_set_interlace_handling(reader.png);
    png_read_update_info(reader.png, reader.info);
    Picture picture{.width = static_cast<int>(png_get_image_width(reader.png, reader.info)),
                    .height = static_cast<int>(png_get_image_height(reader.png, reader.info))};
    picture.pixels.resize(picture.texels());
    png_read_image(reader.png, row_pointers(picture.pixels.data(), picture.texels() * 4, picture.height).data());
    png_read_end(reader.png, nullptr);
    return picture;
}

Bytes libpng_encode(const PngSpec& spec) {
    Writer writer;
    Bytes file;
    const auto write = [](png_structp png, png_bytep data, std::size_t size) {
        auto& out = *static_cast<Bytes*>(png_get_io_ptr(png));
        out.insert(out.end(), data, data + size);
    };
    png_set_write_fn(writer.png, &file, write, [](png_structp) {});
    png_set_IHDR(writer.png, writer.info, spec.width, spec.height, spec.depth, spec.color_type, spec.interlaced, 0, 0);
    png_set_filter(writer.png, 0, PNG_FILTER_NONE << spec.filter);
    if (!spec.palette.empty()) {
        std::vector<png_color> colors;
        Bytes alphas;
        for (const Color c : spec.palette) {
            colors.push_back({c.r, c.g, c.b});
            alphas.push_back(c.a);
        }
        png_set_PLTE(writer.png, writer.info, colors.data(), static_cast<int>(colors.size()));
        png_set_tRNS(writer.png, writer.info, alphas.data(), static_cast<int>(alphas.size()), nullptr);
    }
    if (!spec.color_key.empty()) {
        const auto sample = [&](std::size_t i) { return png_uint_16(spec.color_key[i % spec.color_key.size()]); };
        png_color_16 key{0, sample(0), sample(1), sample(2), sample(0)};
        png_set_tRNS(writer.png, writer.info, nullptr, 0, &key);
    }
    Bytes data = spec.rows;
    png_write_info(writer.png, writer.info);
    png_write_image(writer.png, row_pointers(data.data(), data.size(), spec.height).data());
    png_write_end(writer.png, nullptr);
    return file;
}

Bytes libpng_encode(const Picture& picture) {
    PngSpec spec{.width = picture.width,
                 .height = picture.height,
                 .color_type = picture.is_indexed() ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGBA,
                 .rows = picture.indices,
                 .palette = picture.palette};
    for (const Color c : picture.pixels) {
        spec.rows.insert(spec.rows.end(), {c.r, c.g, c.b, c.a});
    }
    return libpng_encode(spec);
}

} // namespace test
