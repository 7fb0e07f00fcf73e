// Texels, PNG, C arrays and names. The argument is the side of a square picture.
#include <benchmark/benchmark.h>

#include "n64texconv/c_array.hpp"
#include "n64texconv/name.hpp"
#include "n64texconv/png.hpp"
#include "n64texconv/texels.hpp"

namespace {

using namespace n64texconv;

Picture gradient(const benchmark::State& state) {
    const int side = static_cast<int>(state.range(0));
    Picture picture{side, side};
    for (std::size_t i = 0; i < picture.texels(); ++i) {
        const std::size_t grain = i * 2654435761U >> 13 & 7;
        picture.pixels.push_back(
            {std::uint8_t(i % side + grain), std::uint8_t(i / side + grain), std::uint8_t(i / 77), 255});
    }
    return picture;
}

template <class Work>
void measure(benchmark::State& state, Work work) {
    for (auto _ : state) {
        benchmark::DoNotOptimize(work());
    }
    state.SetItemsProcessed(state.iterations() * state.range(0) * state.range(0));
}

void pack(benchmark::State& state) {
    const auto format = static_cast<Format>(state.range(1));
    state.SetLabel(std::string(name_of(format)));
    measure(state, [&, picture = gradient(state)] { return pack_colors(picture.pixels, format); });
}

void unpack(benchmark::State& state) {
    const auto format = static_cast<Format>(state.range(1));
    const Picture picture = gradient(state);
    state.SetLabel(std::string(name_of(format)));
    measure(state,
            [&, data = pack_colors(picture.pixels, format)] { return unpack_colors(data, picture.texels(), format); });
}

void write_png(benchmark::State& state) {
    measure(state, [picture = gradient(state)] { return encode_png(picture); });
}

void read_png(benchmark::State& state) {
    measure(state, [file = encode_png(gradient(state))] { return decode_png(file); });
}

void write_array(benchmark::State& state) {
    measure(state,
            [data = pack_colors(gradient(state).pixels, Format::rgba16)] { return to_c_array(data, Word::u64); });
}

void read_array(benchmark::State& state) {
    const Bytes data = pack_colors(gradient(state).pixels, Format::rgba16);
    measure(state, [text = to_c_array(data, Word::u64)] { return from_c_array(text); });
}

void parse_name(benchmark::State& state) {
    measure(state, [] { return parse_stem("gCowNoseTex.ci8.split_hi.tlut_gCowTLUT_u32.u32"); });
}

BENCHMARK(pack)->ArgsProduct({{16, 1024}, {0, 1, 2, 3, 4, 5, 6}});
BENCHMARK(unpack)->ArgsProduct({{16, 1024}, {0, 1, 2, 3, 4, 5, 6}});
BENCHMARK(write_png)->Arg(16)->Arg(1024);
BENCHMARK(read_png)->Arg(16)->Arg(1024);
BENCHMARK(write_array)->Arg(16)->Arg(1024);
BENCHMARK(read_array)->Arg(16)->Arg(1024);
BENCHMARK(parse_name)->Arg(1);

} // namespace
