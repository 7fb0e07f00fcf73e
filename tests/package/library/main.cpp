#include <cstdio>

#include <n64rom/codec.hpp>
#include <n64texconv/c_array.hpp>
#include <n64texconv/convert.hpp>
#include <n64texconv/png.hpp>

int main() {
    using namespace n64texconv;
    const Picture red{2, 2, std::vector<Color>(4, {255, 0, 0, 255})};
    const Converted result = convert({{decode_png(encode_png(red))}}, {{Format::rgba16}});
    const Bytes packed = n64rom::compress(n64rom::Codec::yaz0, result.textures[0].data);
    std::fputs(to_c_array(n64rom::decompress(n64rom::Codec::yaz0, packed), Word::u64).c_str(), stdout);
}
