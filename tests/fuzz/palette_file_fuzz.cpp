// Any palette that is read has 1 to 256 colours, and a picture can be mapped to it or is refused.
#include <cstdlib>

#include "n64texconv/edit.hpp"
#include "n64texconv/palette_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace n64texconv;
    for (const std::string_view name : {"a.pal", "a.act"}) {
        try {
            const Palette palette = decode_palette({data, size}, name);
            Steps steps;
            steps.set("palette", name, [&](std::string_view) { return Bytes(data, data + size); });
            const Picture mapped = edit_picture({2, 1, {{200, 100, 0, 255}, {}}}, steps);
            if (palette.empty() || palette.size() > 256 || mapped.color_at(0).a < 128 || mapped.color_at(1).a >= 128) {
                std::abort();
            }
        } catch (const Error&) {
            continue;
        }
    }
    return 0;
}
