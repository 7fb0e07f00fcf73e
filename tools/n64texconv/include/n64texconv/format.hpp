// The texel formats of the N64.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace n64texconv {

/// The nine formats that the RDP samples, then two that games unpack by themselves: i1, a bit of intensity, and
/// ia1, a bit that is both intensity and alpha.
enum class Format : std::uint8_t { rgba32, rgba16, i4, i8, ia4, ia8, ia16, ci4, ci8, i1, ia1 };

/// The format of a TLUT's 16-bit entries.
enum class PaletteFormat : std::uint8_t { rgba16, ia16 };

/// Which half of a 256-entry TLUT a ci8 texture uses. Skies load two halves side by side.
enum class Split : std::uint8_t { none, lo, hi };

/// The element type of a C array. The value is its size in bytes.
enum class Word : std::uint8_t { u8 = 1, u16 = 2, u32 = 4, u64 = 8 };

/// In the order of Format.
inline constexpr std::array<std::string_view, 11> format_names{"rgba32", "rgba16", "i4",  "i8", "ia4", "ia8",
                                                               "ia16",   "ci4",    "ci8", "i1", "ia1"};

constexpr std::string_view name_of(Format format) {
    return format_names[static_cast<std::size_t>(format)];
}

/// The direct format that a TLUT's entries are stored in.
constexpr Format entry_format(PaletteFormat format) {
    return format == PaletteFormat::ia16 ? Format::ia16 : Format::rgba16;
}

/// The format called `name`, in either letter case.
std::optional<Format> parse_format(std::string_view name);

constexpr int bits_per_texel(Format format) {
    constexpr std::array bits{32, 16, 4, 8, 4, 8, 16, 4, 8, 1, 1};
    return bits[static_cast<std::size_t>(format)];
}

/// Whether texels are indices into a TLUT. The other formats are called direct.
constexpr bool is_indexed(Format format) {
    return format == Format::ci4 || format == Format::ci8;
}

/// Whether this is an I or IA format.
constexpr bool is_grey(Format format) {
    return format != Format::rgba32 && format != Format::rgba16 && !is_indexed(format);
}

/// Whether a direct format stores alpha.
constexpr bool has_alpha(Format format) {
    return format != Format::i1 && format != Format::i4 && format != Format::i8;
}

/// The bytes that `texels` take, the last one perhaps part-filled. Rows are not padded.
constexpr std::size_t byte_size(Format format, std::size_t texels) {
    return (texels * static_cast<std::size_t>(bits_per_texel(format)) + 7) / 8;
}

/// The texture memory that texels take once loaded, where each row fills whole 64-bit words. The halves of an rgba32
/// texel lie in separate banks.
constexpr std::size_t tmem_bytes(Format format, std::size_t width, std::size_t height) {
    const std::size_t banks = format == Format::rgba32 ? 2 : 1;
    return (byte_size(format, width) / banks + 7) / 8 * 8 * banks * height;
}

/// The texture memory that there is for texels: a TLUT takes the upper half.
constexpr std::size_t tmem_capacity(Format format) {
    return is_indexed(format) ? 2048 : 4096;
}

/// How the bytes of a texture are to be read.
struct Encoding {
    Format format = Format::rgba16;
    PaletteFormat palette_format = PaletteFormat::rgba16; ///< Counts for ci4 and ci8 only.
    Split split = Split::none;                            ///< Counts for ci8 only.

    /// The TLUT entries that a texture can reach: 16, 128 or 256, and 0 for a direct format.
    constexpr int max_colors() const {
        if (format == Format::ci8) {
            return split == Split::none ? 256 : 128;
        }
        return format == Format::ci4 ? 16 : 0;
    }

    bool operator==(const Encoding&) const = default;
};

/// The direct format that holds the colours: the texture's own, or that of its TLUT.
constexpr Format stored_format(Encoding encoding) {
    return is_indexed(encoding.format) ? entry_format(encoding.palette_format) : encoding.format;
}

/// Reads a format as file names spell it: one of format_names, or ci4 or ci8 followed by _rgba16 or _ia16.
std::optional<Encoding> parse_encoding(std::string_view name);

/// The shortest such spelling. It leaves out the split.
std::string print_encoding(Encoding encoding);

} // namespace n64texconv
