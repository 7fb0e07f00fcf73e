// Choosing the colours of a palette.
#pragma once

#include "quantize/histogram.hpp"

namespace n64texconv::quantizer {

/// Chooses at most `capacity` entries, all different, for the texels in `histogram` and for `held`: the colours of
/// untouched pictures, weighted by their texels.
std::vector<Entry> design_palette(std::span<const Source> sources, const Histogram& histogram,
                                  std::span<const Point> held, std::size_t capacity, int trials, const Space& space);

} // namespace n64texconv::quantizer
