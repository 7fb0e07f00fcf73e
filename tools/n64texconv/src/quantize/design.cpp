#include "quantize/design.hpp"

#include <iterator>
#include <numeric>

#include "quantize/search.hpp"
#include "quantize/split.hpp"

namespace n64texconv::quantizer {
namespace {

/// Adds the entry nearest to each point. Gives up and returns false once there are more than `capacity`.
bool add_nearest(std::span<const Point> points, std::size_t capacity, const Space& space, Numbering& colors) {
    return vectorised([&]() N64ASSET_KERNEL {
        for (std::size_t i = 0; i < points.size() && colors.size() <= capacity; ++i) {
            colors.add(key_of(space.snap(points[i]).color()));
        }
        return colors.size() <= capacity;
    });
}

/// Fills the palette with the colours that dithering will want most: the corners of the fullest cells.
void add_corners(std::span<const Point> cells, std::size_t capacity, const Space& space, Numbering& colors) {
    Numbering corners;
    std::vector<std::pair<float, std::uint32_t>> votes;
    for (const Point& cell : cells) {
        const Block block = space.corners_of(cell);
        const Floats distances = block.distances(cell) + 1;
        for (int lane = 0; lane < lanes; ++lane) {
            const std::uint32_t key = key_of(Entry{block.point(lane)}.color());
            const auto number = static_cast<std::size_t>(corners.add(key));
            if (number == votes.size()) {
                votes.emplace_back(0, key);
            }
            votes[number].first -= cell.weight() / distances[lane];
        }
    }
    std::sort(votes.begin(), votes.end());
    for (std::size_t i = 0; i < votes.size() && colors.size() < capacity; ++i) {
        colors.add(votes[i].second);
    }
}

/// What each held colour weighs besides its own texels. If a quarter of the TLUT is free, the newcomers have to make do
/// with that.
float extra_weight(std::span<const Point> newcomers, std::size_t held, std::size_t capacity) {
    if (held * 4 > capacity * 3) {
        return 0;
    }
    const auto add = [](float sum, const Point& point) { return sum + point.weight(); };
    return 1e5F * std::accumulate(newcomers.begin(), newcomers.end(), 0.0F, add);
}

/// The search starts from the held colours, if they fit, so that they stay unless there is something to gain.
std::vector<Entry> search(std::vector<Point> points, std::span<const Point> held, std::size_t capacity, int trials,
                          const Space& space) {
    const bool start_from_held = !held.empty() && held.size() <= capacity;
    const float extra = extra_weight(points, held.size(), capacity);
    std::vector<Entry> entries;
    if (start_from_held) {
        entries = split(points, capacity - held.size(), space);
        std::transform(held.begin(), held.end(), std::back_inserter(entries), [](const Point& p) { return Entry{p}; });
    }
    for (Point point : held) {
        point.set_weight(point.weight() + extra);
        points.push_back(point);
    }
    // Even where its entries are not needed, this puts the points in the order that suits improve().
    std::vector<Entry> fresh = split(points, capacity, space);
    return improve(start_from_held ? std::move(entries) : std::move(fresh), capacity, std::move(points), trials, space);
}

} // namespace

std::vector<Entry> design_palette(std::span<const Source> sources, const Histogram& histogram,
                                  std::span<const Point> held, std::size_t capacity, int trials, const Space& space) {
    // Where entries lie about as close as the cells, it matters where in its cell a texel is.
    const bool fine = histogram.cells.size() < 24 * capacity;
    std::vector<Point> points = fine ? finer_cells(sources, histogram, space) : histogram.cells;
    points.insert(points.end(), histogram.solids.begin(), histogram.solids.end());

    Numbering colors;
    if (!add_nearest(held, capacity, space, colors) || !add_nearest(points, capacity, space, colors)) {
        colors = {};
        for (const Entry& entry : search(std::move(points), held, capacity, trials, space)) {
            colors.add(key_of(entry.color()));
        }
    }
    if (colors.size() < capacity) {
        add_corners(histogram.cells, capacity, space, colors);
    }
    return space.entries(colors.keys());
}

} // namespace n64texconv::quantizer
