// Improving a palette among the colours that a TLUT can hold.
#pragma once

#include "quantize/space.hpp"

namespace n64texconv::quantizer {

/// Lowers the weighted distance from `points` to their nearest entries, and returns at most `capacity` entries.
///
/// Entries move to the mean of their points (Lloyd's algorithm). Then, `trials` times, those that would be missed
/// least go to where they gain most, and stay there if that proves better. It is quickest if points that are near in
/// colour are near in the list.
std::vector<Entry> improve(std::vector<Entry> entries, std::size_t capacity, std::vector<Point> points, int trials,
                           const Space& space);

} // namespace n64texconv::quantizer
