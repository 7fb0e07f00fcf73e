// Any colours, options and previous palette give valid indices and the right holes, or are refused.
#include <cstdlib>
#include <cstring>

#include "n64texconv/quantize.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace n64texconv;
    constexpr std::size_t header = 4;
    if (size < header + sizeof(Color)) {
        return 0;
    }
    QuantizeOptions options;
    options.format = static_cast<PaletteFormat>(bytes[0] & 1);
    options.effort = static_cast<Effort>(bytes[0] >> 1 & 1);
    options.dither = static_cast<Dither>(bytes[0] >> 2 & 3);
    options.keep_palette = (bytes[0] & 0x30) == 0x30;
    options.max_colors = bytes[1] + 1;

    std::vector<Color> colors((size - header) / sizeof(Color));
    std::memcpy(static_cast<void*>(colors.data()), bytes + header, colors.size() * sizeof(Color));
    const Palette previous(colors.begin(), colors.begin() + std::min<std::size_t>(bytes[2], colors.size() - 1));
    Picture fresh{1 + bytes[3] % 32, 0, {colors.begin() + previous.size(), colors.end()}};
    fresh.height = static_cast<int>((fresh.pixels.size() + fresh.width - 1) / fresh.width);
    fresh.pixels.resize(fresh.texels(), colors.back());

    std::vector<const Picture*> group{&fresh};
    Picture untouched{1, static_cast<int>(fresh.texels()), {}, {}, previous};
    if (!previous.empty()) {
        for (const Color c : fresh.pixels) {
            untouched.indices.push_back(c.r % previous.size());
        }
        group.push_back(&untouched);
    }

    Quantized result;
    try {
        result = quantize(group, options, previous);
    } catch (const Error&) {
        return 0;
    }
    bool right = result.palette.size() <= static_cast<std::size_t>(options.max_colors);
    for (std::size_t i = 0; i < fresh.texels(); ++i) {
        const bool is_hole = result.palette.at(result.indices.front().at(i)).a == 0;
        right = right && (options.format == PaletteFormat::ia16 || is_hole == (fresh.pixels[i].a < 128));
        right = right && result.indices.back().at(i) < result.palette.size();
    }
    if (!right) {
        std::abort();
    }
    return 0;
}
