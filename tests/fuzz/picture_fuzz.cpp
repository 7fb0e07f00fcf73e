// PNG, BMP and JPEG files, and the check of backgrounds. What is read must survive being written as BMP.
#include <cstdlib>

#include "n64texconv/background.hpp"
#include "n64texconv/bmp.hpp"
#include "n64texconv/jpeg.hpp"
#include "n64texconv/picture_file.hpp"

namespace {

using namespace n64texconv;

template <class Work>
void allowing_errors(Work work) {
    try {
        work();
    } catch (const Error&) {
        return;
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const ByteView file(data, size);
    allowing_errors([&] { pad_background(file); });
    Picture picture;
    allowing_errors([&] { picture = is_jpeg(file) ? decode_jpeg(file) : decode_picture(file); });
    if (picture.texels() != 0 && picture.texels() <= 65536 &&
        true_color(decode_bmp(encode_bmp(picture))).pixels != true_color(picture).pixels) {
        std::abort();
    }
    return 0;
}
