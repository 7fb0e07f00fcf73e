#include "quantize/split.hpp"

namespace n64texconv::quantizer {
namespace {

struct Cluster {
    Point mean;
    std::span<Point> points;
    int axis = 0;     ///< The one along which the points vary most.
    float spread = 0; ///< The weighted sum of squares along it.
};

N64ASSET_KERNEL inline Cluster measure(std::span<Point> points) {
    // Sums are taken from a member, or rounding would swamp the spread of a tight cluster.
    const Floats origin = points.front().at * Floats{1, 1, 1, 1, 1, 1, 0, 0};
    Floats sum{};
    Floats squares{};
    for (const Point& point : points) {
        const Floats offset = point.at - origin;
        const Floats weighted = offset * point.weight();
        sum += weighted;
        squares += weighted * offset;
    }
    const Floats shift = sum / sum[axes];
    const Floats spreads = squares - sum * shift;
    Cluster cluster{Point{origin + shift}, points};
    for (int axis = 0; axis < axes; ++axis) {
        if (spreads[axis] > cluster.spread) {
            cluster.axis = axis;
            cluster.spread = spreads[axis];
        }
    }
    return cluster;
}

/// Moves the points below the mean to the front and counts them. std::partition may order them as it likes, which
/// would tie our bytes to one standard library.
N64ASSET_KERNEL inline std::size_t cut(const Cluster& cluster) {
    const float middle = cluster.mean.at[cluster.axis];
    std::size_t below = 0;
    for (Point& point : cluster.points) {
        const bool is_below = point.at[cluster.axis] < middle;
        const Floats moved = point.at;
        point.at = cluster.points[below].at;
        cluster.points[below].at = moved;
        below += is_below ? 1 : 0;
    }
    return below;
}

} // namespace

std::vector<Entry> split(std::span<Point> points, std::size_t count, const Space& space) {
    if (points.empty() || count == 0) {
        return {};
    }
    std::vector<Cluster> clusters(std::min(count, points.size()));
    std::vector<Entry> entries(clusters.size());
    std::size_t used = 1;
    vectorised([&]() N64ASSET_KERNEL {
        clusters[0] = measure(points);
        while (used < clusters.size()) {
            Cluster& widest = *std::max_element(clusters.begin(), clusters.begin() + used,
                                                [](const Cluster& a, const Cluster& b) { return a.spread < b.spread; });
            if (widest.spread == 0) {
                break;
            }
            const std::size_t below = cut(widest);
            if (below == 0 || below == widest.points.size()) {
                widest.spread = 0;
                continue;
            }
            clusters[used++] = measure(widest.points.subspan(below));
            widest = measure(widest.points.first(below));
        }
        for (std::size_t i = 0; i < used; ++i) {
            entries[i] = space.snap(clusters[i].mean);
        }
    });
    entries.resize(used);
    return entries;
}

} // namespace n64texconv::quantizer
