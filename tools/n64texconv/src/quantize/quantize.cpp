#include "n64texconv/quantize.hpp"

#include <algorithm>

#include "n64texconv/texels.hpp"

namespace n64texconv {
namespace {

int distance(Color x, Color y) {
    const auto square = [](int v) { return v * v; };
    return square(x.r - y.r) + square(x.g - y.g) + square(x.b - y.b) + 4 * square(x.a - y.a);
}

std::vector<Color> stored_texels(const Picture& picture, PaletteFormat format) {
    std::vector<Color> texels = true_color(picture).pixels;
    if (format == PaletteFormat::rgba16) {
        std::replace_if(
            texels.begin(), texels.end(), [](Color c) { return c.a < 128; }, Color{});
    }
    return as_stored(texels, entry_format(format));
}

} // namespace

bool draws_with(const Picture& picture, std::span<const Color> palette, PaletteFormat format) {
    if (!picture.is_indexed()) {
        return false;
    }
    const Palette own = as_stored(picture.palette, entry_format(format));
    const Palette other = as_stored(palette, entry_format(format));
    return std::all_of(picture.indices.begin(), picture.indices.end(),
                       [&](std::uint8_t index) { return index < other.size() && own[index] == other[index]; });
}

Quantized quantize(std::span<const Picture* const> pictures, const QuantizeOptions& options,
                   std::span<const Color> previous) {
    const auto limit = static_cast<std::size_t>(options.max_colors);
    Quantized out{as_stored(previous.first(std::min(limit, previous.size())), entry_format(options.format))};
    for (const Picture* picture : pictures) {
        for (const Color c : stored_texels(*picture, options.format)) {
            if (!options.keep_palette && out.palette.size() < limit &&
                std::count(out.palette.begin(), out.palette.end(), c) == 0) {
                out.palette.push_back(c);
            }
        }
    }
    for (const Picture* picture : pictures) {
        Bytes& indices = out.indices.emplace_back();
        for (const Color c : stored_texels(*picture, options.format)) {
            const auto nearer = [c](Color x, Color y) { return distance(x, c) < distance(y, c); };
            indices.push_back(std::min_element(out.palette.begin(), out.palette.end(), nearer) - out.palette.begin());
        }
    }
    return out;
}

} // namespace n64texconv
