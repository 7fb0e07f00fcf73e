// spng interprets the picture, but zlib, its inflater, would take most of the time. So libdeflate checks and inflates
// the file first, and spng gets a copy with only the chunks that matter and the image data in stored blocks.
#include <array>
#include <cstring>
#include <memory>

#include <spng.h>

#include "n64texconv/png.hpp"
#include "n64texconv/texels.hpp"
#include "png/chunks.hpp"
#include "support/text.hpp"

namespace n64texconv {
namespace {

using support::cat;
using support::load32;

[[noreturn]] void damaged(std::string_view cause) {
    throw Error(cat("damaged PNG: ", cause, "; save or copy it again"));
}

void check(int status) {
    if (status == SPNG_EMEM) {
        throw std::bad_alloc();
    }
    if (status != 0) {
        damaged(spng_strerror(status));
    }
}

struct Chunks {
    Bytes head; ///< The signature, IHDR, PLTE and tRNS, as in the file.
    std::vector<ByteView> image_data;
    int tlut_length = 0;
};

Chunks read_chunks(ByteView file) {
    if (!support::as_text(file).starts_with(png::signature)) {
        throw Error("not a PNG file: its signature is wrong");
    }
    Chunks chunks{.head = Bytes(png::signature.begin(), png::signature.end())};
    for (ByteView rest = file.subspan(png::signature.size());;) {
        if (rest.size() < png::chunk_overhead || load32(rest.data()) > rest.size() - png::chunk_overhead) {
            damaged("the file is cut short");
        }
        const ByteView data = rest.subspan(8, load32(rest.data()));
        const ByteView chunk = rest.first(data.size() + png::chunk_overhead);
        const std::string_view type = support::as_text(chunk.subspan(4, 4));
        rest = rest.subspan(chunk.size());

        const bool is_ancillary = (type[0] & 0x20) != 0;
        if (is_ancillary && type != "tRNS" && type != png::tlut_length_chunk) {
            continue;
        }
        if (png::chunk_crc(chunk.data(), data.size()) != load32(chunk.last(4).data())) {
            damaged(cat("the chunk at byte ", chunk.data() - file.data(), " has a wrong CRC checksum"));
        }
        if (type == "IEND") {
            return chunks;
        }
        if (type == "IDAT") {
            chunks.image_data.push_back(data);
        } else if (type == png::tlut_length_chunk) {
            chunks.tlut_length = data.size() == 2 ? support::load16(data.data()) : 0;
        } else if (chunks.image_data.empty() || !is_ancillary) {
            chunks.head.insert(chunks.head.end(), chunk.begin(), chunk.end());
        }
    }
}

/// Reads a PNG in memory whose checksums need no second look.
class Decoder {
public:
    explicit Decoder(ByteView file) : context_(spng_ctx_new(SPNG_CTX_IGNORE_ADLER32), spng_ctx_free) {
        if (!context_) {
            throw std::bad_alloc();
        }
        check(spng_set_crc_action(get(), SPNG_CRC_USE, SPNG_CRC_USE));
        check(spng_set_png_buffer(get(), file.data(), file.size()));
        check(spng_get_ihdr(get(), &header));
    }

    spng_ctx* get() const { return context_.get(); }

    spng_ihdr header{};

private:
    std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> context_;
};

std::size_t row_bytes(const spng_ihdr& header, std::size_t width) {
    constexpr std::array<std::size_t, 7> samples_by_color_type{1, 0, 3, 1, 2, 0, 4};
    return (width * samples_by_color_type[header.color_type] * header.bit_depth + 7) / 8;
}

/// The size of the inflated image data: each row of each pass, with its filter byte.
std::size_t filtered_size(const spng_ihdr& header) {
    const auto pass = [&](std::size_t x, std::size_t y, std::size_t step_x, std::size_t step_y) {
        const std::size_t width = (header.width + step_x - 1 - x) / step_x;
        return width == 0 ? 0 : (header.height + step_y - 1 - y) / step_y * (1 + row_bytes(header, width));
    };
    if (header.interlace_method == SPNG_INTERLACE_NONE) {
        return pass(0, 0, 1, 1);
    }
    return pass(0, 0, 8, 8) + pass(4, 0, 8, 8) + pass(0, 4, 4, 8) + pass(2, 0, 4, 4) + pass(0, 2, 2, 4) +
           pass(1, 0, 2, 2) + pass(0, 1, 1, 2);
}

void inflate(const std::vector<ByteView>& pieces, std::span<std::uint8_t> out) {
    Bytes joined;
    for (std::size_t i = 0; pieces.size() > 1 && i < pieces.size(); ++i) {
        joined.insert(joined.end(), pieces[i].begin(), pieces[i].end());
    }
    const ByteView stream = pieces.size() == 1 ? pieces[0] : joined;
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater) {
        throw std::bad_alloc();
    }
    const auto result =
        libdeflate_zlib_decompress(inflater.get(), stream.data(), stream.size(), out.data(), out.size(), nullptr);
    if (result != LIBDEFLATE_SUCCESS) {
        damaged(result == LIBDEFLATE_BAD_DATA ? "the image data is corrupt" : "the image data does not fit its size");
    }
}

/// The same PNG with its image data in stored blocks. Its new checksums are left as zeros.
class StoredPng {
public:
    explicit StoredPng(const Chunks& chunks) {
        constexpr std::size_t block = 0xFFFF;
        constexpr std::size_t block_header = 5;
        constexpr std::string_view opening("IDAT\x78\x01", 6);
        constexpr std::string_view closing("\0\0\0\0\0\0\0\0\0\0\0\0IEND\0\0\0\0", 20);

        const spng_ihdr header = Decoder(chunks.head).header;
        check_size(header.width, header.height);
        const std::size_t size = filtered_size(header);
        const std::size_t blocks = (size + block - 1) / block;
        const std::size_t body = blocks * block_header + size;
        size_ = chunks.head.size() + 4 + opening.size() + body + closing.size();
        file_ = std::make_unique_for_overwrite<std::uint8_t[]>(size_);

        std::uint8_t* out = std::copy(chunks.head.begin(), chunks.head.end(), file_.get());
        support::store32(out, 2 + body + 4);
        out = std::copy(opening.begin(), opening.end(), out + 4);
        std::uint8_t* const rows = out + blocks * block_header;
        inflate(chunks.image_data, {rows, size});
        for (std::size_t at = 0; at < size; at += block) {
            const std::size_t length = std::min(block, size - at);
            for (const std::size_t byte :
                 {std::size_t{at + length == size}, length, length >> 8, ~length, ~length >> 8}) {
                *out++ = static_cast<std::uint8_t>(byte);
            }
            std::memmove(out, rows + at, length);
            out += length;
        }
        std::copy(closing.begin(), closing.end(), out);
    }

    ByteView bytes() const { return {file_.get(), size_}; }

private:
    std::unique_ptr<std::uint8_t[]> file_;
    std::size_t size_ = 0;
};

Palette read_palette(const Decoder& decoder) {
    spng_plte colors{};
    const int status = spng_get_plte(decoder.get(), &colors);
    check(status == SPNG_ECHUNKAVAIL ? SPNG_ENOPLTE : status);
    spng_trns alphas{};
    const std::size_t with_alpha = spng_get_trns(decoder.get(), &alphas) == 0 ? alphas.n_type3_entries : 0;
    Palette palette(colors.n_entries);
    for (std::size_t i = 0; i < palette.size(); ++i) {
        const spng_plte_entry& entry = colors.entries[i];
        palette[i] = {entry.red, entry.green, entry.blue, i < with_alpha ? alphas.type3_alpha[i] : std::uint8_t{255}};
    }
    return palette;
}

Bytes read_indices(const Decoder& decoder) {
    const spng_ihdr& header = decoder.header;
    const std::size_t stride = row_bytes(header, header.width);
    Bytes packed(stride * header.height);
    check(spng_decode_image(decoder.get(), packed.data(), packed.size(), SPNG_FMT_RAW, 0));
    const std::size_t depth = header.bit_depth;
    if (depth == 8) {
        return packed;
    }
    Bytes indices(std::size_t{header.width} * header.height);
    std::uint8_t* out = indices.data();
    const std::size_t row_bits = header.width * depth;
    for (const std::uint8_t *row = packed.data(), *end = row + packed.size(); row != end; row += stride) {
        for (std::size_t bit = 0; bit < row_bits; bit += depth) {
            *out++ = row[bit / 8] >> (8 - depth - bit % 8) & ((1 << depth) - 1);
        }
    }
    return indices;
}

} // namespace

Picture decode_png(ByteView file) {
    const Chunks chunks = read_chunks(file);
    const StoredPng stored(chunks);
    const Decoder decoder(stored.bytes());
    Picture picture{static_cast<int>(decoder.header.width), static_cast<int>(decoder.header.height)};
    if (decoder.header.color_type != SPNG_COLOR_TYPE_INDEXED) {
        picture.pixels.resize(picture.texels());
        check(spng_decode_image(decoder.get(), picture.pixels.data(), picture.texels() * sizeof(Color), SPNG_FMT_RGBA8,
                                SPNG_DECODE_TRNS));
        return picture;
    }
    picture.palette = read_palette(decoder);
    picture.indices = read_indices(decoder);
    if (const std::size_t highest = highest_index(picture.indices); highest >= picture.palette.size()) {
        damaged(cat("a texel has index ", highest, ", but the palette has only ", picture.palette.size(), " entries"));
    }
    picture.tlut_length =
        static_cast<std::size_t>(chunks.tlut_length) <= picture.palette.size() ? chunks.tlut_length : 0;
    return picture;
}

} // namespace n64texconv
