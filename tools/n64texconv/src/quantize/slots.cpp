#include "quantize/slots.hpp"

#include "quantize/numbering.hpp"

namespace n64texconv::quantizer {
namespace {

/// Between a transparent and an opaque colour it is greater than between any two of a kind. It is below 1 << 20.
int difference(Color a, Color b) {
    const auto square = [](int v) { return v * v; };
    return square(a.r - b.r) + square(a.g - b.g) + square(a.b - b.b) + 4 * square(a.a - b.a);
}

/// The slots of a TLUT that have not been handed out.
class Vacancies {
public:
    Vacancies(Palette& palette, const IndexCounts& uses, std::size_t limit)
        : palette_(palette), uses_(uses), limit_(limit) {
        Numbering seen;
        for (std::size_t slot = 0; slot < palette.size(); ++slot) {
            const std::size_t before = seen.size();
            seen.add(std::bit_cast<std::uint32_t>(palette[slot]));
            const int worth = (uses[slot] != 0 ? 2 : 0) + (seen.size() > before ? 1 : 0);
            open_.push_back({static_cast<std::uint8_t>(slot), worth << 20});
        }
    }

    /// Takes a slot that has `color`, if possible one that untouched pictures use. All holes count as the same colour.
    std::optional<std::uint8_t> take_same(Color color) {
        auto best = open_.end();
        for (auto it = open_.begin(); it != open_.end(); ++it) {
            const bool same = is_hole(color) ? is_hole(palette_[it->slot]) : palette_[it->slot] == color;
            if (same && (best == open_.end() || uses_[it->slot] > uses_[best->slot])) {
                best = it;
            }
        }
        return best == open_.end() ? std::nullopt : std::optional(take(best));
    }

    /// Puts `color` in the slot that will be missed least.
    std::uint8_t overwrite(Color color) {
        const auto loss = [&](Vacancy v) { return v.worth + difference(palette_[v.slot], color); };
        const auto best =
            std::min_element(open_.begin(), open_.end(), [&](Vacancy a, Vacancy b) { return loss(a) < loss(b); });
        if (best == open_.end() || (uses_[best->slot] != 0 && palette_.size() < limit_)) {
            palette_.push_back(color);
            return static_cast<std::uint8_t>(palette_.size() - 1);
        }
        palette_[best->slot] = color;
        return take(best);
    }

private:
    struct Vacancy {
        std::uint8_t slot;
        int worth; ///< Higher if it is used, and a little higher if no earlier slot has its colour.
    };

    std::uint8_t take(std::vector<Vacancy>::iterator vacancy) {
        const std::uint8_t slot = vacancy->slot;
        open_.erase(vacancy);
        return slot;
    }

    Palette& palette_;
    const IndexCounts& uses_;
    std::size_t limit_;
    std::vector<Vacancy> open_;
};

} // namespace

Layout lay_out(std::span<const std::optional<Color>> colors, std::optional<Color> hole, std::span<const Color> previous,
               const IndexCounts& uses, std::size_t limit) {
    Layout layout{{previous.begin(), previous.end()}};
    Vacancies vacancies(layout.palette, uses, limit);
    std::vector<std::pair<std::size_t, Color>> homeless;
    for (std::size_t i = 0; i < colors.size(); ++i) {
        if (const std::optional<Color> color = colors[i]) {
            if (const std::optional<std::uint8_t> slot = vacancies.take_same(*color)) {
                layout.slots[i] = *slot;
            } else {
                homeless.emplace_back(i, *color);
            }
        }
    }
    if (hole) {
        const std::optional<std::uint8_t> slot = vacancies.take_same(*hole);
        layout.hole_slot = slot ? *slot : vacancies.overwrite(*hole);
        if (uses[layout.hole_slot] == 0) {
            layout.palette[layout.hole_slot] = *hole;
        }
    }
    for (const auto& [number, color] : homeless) {
        layout.slots[number] = vacancies.overwrite(color);
    }
    return layout;
}

std::uint8_t nearest_hole(std::span<const Color> palette, Color hole) {
    const auto nearer = [hole](Color a, Color b) { return difference(a, hole) < difference(b, hole); };
    return static_cast<std::uint8_t>(std::min_element(palette.begin(), palette.end(), nearer) - palette.begin());
}

} // namespace n64texconv::quantizer
