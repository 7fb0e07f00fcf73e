// The quantizer on the usual jobs, and on the largest.
#include <benchmark/benchmark.h>

#include "../tests/quantize/pictures.hpp"

namespace {

using namespace pictures;

void measure(benchmark::State& state, const std::vector<Picture>& group, const QuantizeOptions& options,
             const Palette& previous = {}) {
    std::size_t texels = 0;
    for (const Picture& picture : group) {
        texels += picture.texels();
    }
    for ([[maybe_unused]] auto _ : state) {
        benchmark::DoNotOptimize(quantize_all(group, options, previous));
    }
    state.SetItemsProcessed(static_cast<std::int64_t>(state.iterations() * texels));
}

std::vector<Picture> photos(int count, int side) {
    std::vector<Picture> group;
    group.reserve(count);
    for (int i = 0; i < count; ++i) {
        group.push_back(photo(side, side, i));
    }
    return group;
}

void quantize_picture(benchmark::State& state) {
    measure(state, photos(1, state.range(0)), {.max_colors = static_cast<int>(state.range(1))});
}
BENCHMARK(quantize_picture)->ArgNames({"side", "colors"})->ArgsProduct({{32, 64, 512, 4096}, {16, 256}});

void quantize_group(benchmark::State& state) {
    measure(state, photos(state.range(), 128), {});
}
BENCHMARK(quantize_group)->ArgName("pictures")->Arg(10)->Arg(200);

void quantize_with_effort(benchmark::State& state) {
    measure(state, photos(1, 64), {.effort = static_cast<Effort>(state.range())});
}
BENCHMARK(quantize_with_effort)->DenseRange(0, 2);

void quantize_with_dither(benchmark::State& state) {
    measure(state, photos(1, 256), {.dither = static_cast<Dither>(state.range())});
}
BENCHMARK(quantize_with_dither)->DenseRange(0, 3);

void quantize_replacement(benchmark::State& state) {
    std::vector<Picture> group = photos(10, 32);
    const Quantized first = quantize_all(group, {});
    for (std::size_t i = 0; i < group.size(); ++i) {
        group[i] = {32, 32, {}, first.indices[i], first.palette};
    }
    group[0] = photo(32, 32, 99);
    measure(state, group, {}, first.palette);
}
BENCHMARK(quantize_replacement);

} // namespace
