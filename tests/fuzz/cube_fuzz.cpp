// Any cube that is read can grade any colour, and leaves alpha alone.
#include <cstdlib>

#include "n64texconv/cube.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace n64texconv;
    Palette colors{{0, 0, 0, 7}, {255, 255, 255, 7}, {255, 0, 128, 7}, {1, 254, 77, 7}};
    try {
        decode_cube({data, size}).apply(colors, 0.75F);
    } catch (const Error&) {
        return 0;
    }
    for (const Color color : colors) {
        if (color.a != 7) {
            std::abort();
        }
    }
    return 0;
}
