#include "quantize/search.hpp"

#include <bit>
#include <bitset>
#include <cmath>

namespace n64texconv::quantizer {
namespace {

/// Of Lloyd's algorithm, at the start and after each trial.
constexpr int settling_steps = 2;

/// An outlier is this far from its entry, about 50 steps of sRGB, and this many times as far as the mean.
constexpr float outlier_distance = 6000;
constexpr float outlier_ratio = 20;
constexpr float most_outlier_favour = 32;

/// Eight points, and a ball around them that tells which entries can be near any of them.
struct Bunch {
    Block block;
    Floats weights;
    Floats floors; ///< About the least distance that any palette can leave.
    Point centre;
    float radius = 0;
};

/// A palette and how the points fall to it.
struct State {
    std::vector<Entry> entries;
    std::vector<Nearest> nearest;
    std::vector<Point> sums; ///< Of each entry's points, weighted.
    float error = 0;
};

/// What is known about the points of one entry when a trial is planned.
struct Prospect {
    Entry offer;            ///< A new entry for some of them.
    std::bitset<256> heirs; ///< The entries that would take them over.
    float loss = 0;         ///< Without the entry.
    float gain = 0;         ///< With the offer.
    float best_draw = 0;    ///< Of the point that made the offer.
    std::size_t offerer = 0;
};

class Search {
public:
    Search(std::vector<Entry> entries, std::size_t capacity, std::vector<Point> points, const Space& space)
        : space_(space), capacity_(capacity), points_(std::move(points)),
          bunches_((points_.size() + lanes - 1) / lanes) {
        vectorised([&]() N64ASSET_KERNEL {
            for (std::size_t i = 0; i < bunches_.size(); ++i) {
                make_bunch(i);
            }
        });
        best_.entries = std::move(entries);
        assign(best_);
        settle(best_);
    }

    /// Makes one trial.
    void try_swaps() {
        trial_.entries = best_.entries;
        swap_entries(prospects(), trial_.entries);
        assign(trial_);
        settle(trial_);
        if (trial_.error < best_.error) {
            std::swap(trial_, best_);
            failures_ = 0;
        } else {
            ++failures_;
        }
    }

    /// Gives more weight to colours that are far worse off than the rest, such as an eye's. They have too few texels
    /// to earn an entry, but their loss is what people notice.
    void favour_outliers() {
        float weight = 0;
        for (const Point& sum : best_.sums) {
            weight += sum.at[axes];
        }
        const float limit = std::max(outlier_ratio * best_.error / weight, outlier_distance);
        bool any = false;
        for (std::size_t i = 0; i < points_.size(); ++i) {
            const float excess = first(best_, i) / limit;
            if (excess > 1) {
                points_[i].set_weight(points_[i].weight() * std::min(excess * excess, most_outlier_favour));
                bunches_[i / lanes].weights[i % lanes] = points_[i].weight();
                any = true;
            }
        }
        if (any) {
            assign(best_);
        }
    }

    std::vector<Entry> finish() {
        std::vector<Entry> used;
        for (std::size_t i = 0; i < best_.entries.size(); ++i) {
            if (best_.sums[i].at[axes] > 0) {
                used.push_back(best_.entries[i]);
            }
        }
        return used;
    }

private:
    static float first(const State& state, std::size_t i) { return state.nearest[i / lanes].first[i % lanes]; }
    static float second(const State& state, std::size_t i) { return state.nearest[i / lanes].second[i % lanes]; }

    N64ASSET_KERNEL void make_bunch(std::size_t i) {
        Bunch& bunch = bunches_[i];
        Floats sum{};
        for (int lane = 0; lane < lanes; ++lane) {
            const Point& point = points_[std::min(i * lanes + lane, points_.size() - 1)];
            bunch.block.set(lane, point);
            bunch.weights[lane] = i * lanes + lane < points_.size() ? point.weight() : 0;
            sum += point.at;
        }
        bunch.floors = space_.rounding_errors(bunch.block);
        bunch.centre = {sum * (1.0F / lanes)};
        bunch.radius = std::sqrt(-least(-bunch.block.distances(bunch.centre)));
    }

    N64ASSET_KERNEL static void consider(const Bunch& bunch, const Entry& entry, int number, Nearest& nearest) {
        nearest.add(tagged(bunch.block.distances(entry.point), Ints{} + number));
    }

    /// For each lane of `rows`, a bit for each row whose entry may be nearest or next nearest to a point of `bunch`.
    N64ASSET_KERNEL static Ints within_reach(const Bunch& bunch, const EntryRows& rows) {
        std::array<Floats, EntryRows::max_rows> distances;
        Floats closest = all(far_away);
        for (int row = 0; row < rows.size(); ++row) {
            distances[row] = rows[row].distances(bunch.centre);
            closest = lesser(closest, distances[row]);
        }
        closest = tagged(closest, lane_numbers);
        const float next = least(closest == least(closest) ? all(far_away) : closest);
        // Twice the radius would be certain, but takes in many more entries for a rare and small mistake.
        const float reach = std::sqrt(next) + 1.2F * bunch.radius + 1;
        Ints bits{};
        for (int row = 0; row < rows.size(); ++row) {
            bits |= (distances[row] <= reach * reach) & static_cast<std::int32_t>(1U << row);
        }
        return bits;
    }

    N64ASSET_KERNEL static Nearest find_nearest(const Bunch& bunch, std::span<const Entry> entries,
                                                const EntryRows& rows) {
        Nearest nearest;
        if (rows.size() <= 2) {
            for (std::size_t i = 0; i < entries.size(); ++i) {
                consider(bunch, entries[i], static_cast<int>(i), nearest);
            }
            return nearest;
        }
        const Ints bits = within_reach(bunch, rows);
        for (int lane = 0; lane < lanes; lane += 2) {
            std::uint64_t left = static_cast<std::uint32_t>(bits[lane]) | static_cast<std::uint64_t>(bits[lane + 1])
                                                                              << 32;
            for (; left != 0; left &= left - 1) {
                const int bit = std::countr_zero(left);
                const int number = bit % 32 * lanes + lane + bit / 32;
                consider(bunch, entries[number], number, nearest);
            }
        }
        return nearest;
    }

    /// Entries that all err the same way tint the picture, and no dither can take that back. So it counts again.
    N64ASSET_KERNEL static float cast_error(const State& state) {
        Floats cast{};
        float weight = 0;
        for (std::size_t i = 0; i < state.entries.size(); ++i) {
            cast += state.entries[i].point.at * state.sums[i].at[axes] - state.sums[i].at;
            weight += state.sums[i].at[axes];
        }
        cast = cast * Floats{0, 0, 0, 1, 1, 1, 0, 0} / weight;
        return total(cast * cast) * weight;
    }

    void assign(State& state) const {
        const EntryRows rows(state.entries);
        state.nearest.resize(bunches_.size());
        state.sums.assign(state.entries.size(), Point{});
        state.error = vectorised([&]() N64ASSET_KERNEL {
            for (std::size_t i = 0; i < bunches_.size(); ++i) {
                state.nearest[i] = find_nearest(bunches_[i], state.entries, rows);
            }
            Point* sums = state.sums.data();
            const std::span<const Point> points = points_;
            const Nearest* nearest = state.nearest.data();
            for (std::size_t i = 0; i < points.size(); ++i) {
                sums[tag_of(nearest[i / lanes].first[i % lanes])].at += points[i].at * points[i].weight();
            }
            Floats error{};
            for (std::size_t i = 0; i < bunches_.size(); ++i) {
                error += nearest[i].first * bunches_[i].weights;
            }
            return total(error) + cast_error(state);
        });
    }

    /// Returns whether any entry moved.
    bool move_to_means(State& state) const {
        return vectorised([&]() N64ASSET_KERNEL {
            bool moved = false;
            for (std::size_t i = 0; i < state.entries.size(); ++i) {
                const Floats& sum = state.sums[i].at;
                if (sum[axes] == 0) {
                    continue;
                }
                const Point mean{sum / sum[axes]};
                const Entry entry = space_.snap(mean);
                if (distance(entry.point, mean) < distance(state.entries[i].point, mean)) {
                    state.entries[i] = entry;
                    moved = true;
                }
            }
            return moved;
        });
    }

    void settle(State& state) const {
        for (int step = 0; step < settling_steps && move_to_means(state); ++step) {
            assign(state);
        }
    }

    /// From 0 to 1, the same series on every run.
    float random() {
        seed_ = seed_ * 1664525 + 1013904223;
        return static_cast<float>(seed_ >> 8) * 0x1p-24F;
    }

    /// Each entry's offer comes from one of its points, drawn by how badly it is served.
    std::vector<Prospect> prospects() {
        std::vector<Prospect> all(best_.entries.size());
        vectorised([&]() N64ASSET_KERNEL {
            for (std::size_t i = 0; i < points_.size(); ++i) {
                const float d = first(best_, i);
                Prospect& own = all[tag_of(d)];
                own.loss += (second(best_, i) - d) * points_[i].weight();
                own.heirs[tag_of(second(best_, i))] = true;
                const float luck = random();
                const float avoidable = d - bunches_[i / lanes].floors[i % lanes] * 0.99F;
                const float draw = avoidable * points_[i].weight() * luck * luck;
                if (draw > own.best_draw) {
                    own.best_draw = draw;
                    own.offerer = i;
                }
            }
            for (Prospect& prospect : all) {
                prospect.offer = space_.snap(points_[prospect.offerer]);
            }
            for (std::size_t i = 0; i < points_.size(); ++i) {
                const float d = first(best_, i);
                for (const int number : {tag_of(d), tag_of(second(best_, i))}) {
                    const float saved = d - distance(points_[i], all[number].offer.point);
                    all[number].gain += std::max(saved, 0.0F) * points_[i].weight();
                }
            }
        });
        return all;
    }

    /// Each entry's `measure`, tagged with its number, in rising order.
    template <class Measure>
    static std::vector<float> ranked(std::span<const Prospect> all, Measure measure) {
        std::vector<float> ranks(all.size());
        for (std::size_t i = 0; i < all.size(); ++i) {
            const auto bits = std::bit_cast<std::uint32_t>(measure(all[i]) + 1);
            ranks[i] = std::bit_cast<float>((bits & ~0xFFU) | static_cast<std::uint32_t>(i));
        }
        std::sort(ranks.begin(), ranks.end());
        return ranks;
    }

    /// Takes the best offers, into free places first and then in place of the least missed entries. One swap is made
    /// even if it looks bad, since a loss shrinks once the neighbours have moved in.
    void swap_entries(std::span<const Prospect> all, std::vector<Entry>& entries) {
        const std::vector<float> gains = ranked(all, [](const Prospect& p) { return p.gain; });
        const std::vector<float> losses =
            ranked(all, [this](const Prospect& p) { return p.loss * (1 + 0.2F * failures_ * random()); });
        // Gains and losses hold only while the entries around stay as they are.
        std::bitset<256> needed;
        std::bitset<256> removed;
        std::bitset<256> served;
        auto victim = losses.begin();
        for (auto gain = gains.rbegin(); gain != gains.rend() && all[tag_of(*gain)].gain > 0; ++gain) {
            const int taker = tag_of(*gain);
            if (removed[taker] || (served & all[taker].heirs).count() > 1) {
                continue;
            }
            served[taker] = needed[taker] = true;
            if (entries.size() < capacity_) {
                entries.push_back(all[taker].offer);
                continue;
            }
            victim = std::find_if(victim, losses.end(), [&](float loss) {
                return !needed[tag_of(loss)] && !removed[tag_of(loss)] && (all[tag_of(loss)].heirs & removed).none();
            });
            if (victim == losses.end() || (removed.any() && all[tag_of(*victim)].loss > all[taker].gain)) {
                break;
            }
            entries[tag_of(*victim)] = all[taker].offer;
            removed[tag_of(*victim)] = true;
            needed |= all[tag_of(*victim)].heirs;
        }
    }

    const Space& space_;
    std::size_t capacity_;
    std::vector<Point> points_;
    std::vector<Bunch> bunches_;
    State best_;
    State trial_;
    float failures_ = 0; ///< Trials since the last good one. The more, the more chance has a say in the next.
    std::uint32_t seed_ = 1;
};

} // namespace

std::vector<Entry> improve(std::vector<Entry> entries, std::size_t capacity, std::vector<Point> points, int trials,
                           const Space& space) {
    Search search(std::move(entries), capacity, std::move(points), space);
    search.favour_outliers();
    for (int trial = 0; trial < trials; ++trial) {
        search.try_swaps();
    }
    return search.finish();
}

} // namespace n64texconv::quantizer
