#include "quantize/group.hpp"

#include "n64texconv/texels.hpp"
#include "quantize/map.hpp"

namespace n64texconv::quantizer {
namespace {

using IndexTable = std::array<std::uint8_t, 256>;

void translate(Bytes& indices, const IndexTable& table) {
    for (std::uint8_t& index : indices) {
        index = table[index];
    }
}

void fill_holes(std::span<const Color> texels, std::uint8_t slot, std::uint8_t* __restrict indices) {
    for (std::size_t i = 0; i < texels.size(); ++i) {
        indices[i] = is_hole(texels[i]) ? slot : indices[i];
    }
}

} // namespace

Group::Group(std::span<const Picture* const> pictures, std::span<const Color> previous, const QuantizeOptions& options)
    : pictures_(pictures), space_(options.format, pictures), limit_(options.max_colors),
      previous_(as_stored(previous.first(std::min(previous.size(), uses_.size())), entry_format(options.format))) {
    for (Color& color : previous_) {
        color = space_.inward(color);
    }
    for (const Picture* picture : pictures) {
        untouched_.push_back(draws_with(*picture, previous, options.format));
        if (untouched_.back()) {
            for (const std::uint8_t index : picture->indices) {
                ++uses_[index];
            }
        } else {
            sources_.emplace_back(*picture, space_);
            new_holes_ = new_holes_ || sources_.back().has_holes();
        }
    }
    holes_ = new_holes_;
    hold_used_colors();
}

void Group::hold_used_colors() {
    Numbering colors;
    for (std::size_t slot = 0; slot < previous_.size(); ++slot) {
        if (uses_[slot] == 0) {
            continue;
        }
        if (is_hole(previous_[slot])) {
            holes_ = true;
            continue;
        }
        const auto number = static_cast<std::size_t>(colors.add(key_of(previous_[slot])));
        if (number == held_.size()) {
            held_.push_back(space_.point(previous_[slot]));
        }
        held_[number].set_weight(held_[number].weight() + static_cast<float>(uses_[slot]));
    }
}

std::size_t Group::gentle_capacity() const {
    Numbering colors;
    std::size_t used = 0;
    for (std::size_t slot = 0; slot < previous().size(); ++slot) {
        if (uses_[slot] != 0) {
            ++used;
            colors.add(is_hole(previous_[slot]) ? ~0U : key_of(previous_[slot]));
        }
    }
    const std::size_t repeats = used - colors.size();
    return capacity() - (repeats <= limit_ - used ? repeats : 0);
}

/// For each slot of the previous palette whose opaque colour is used, the number of the nearest entry.
Bytes Group::nearest_to_previous(std::span<const Entry> entries) const {
    Bytes numbers(previous_.size());
    if (!held_.empty()) {
        NearestEntry nearest(entries, space_);
        for (std::size_t slot = 0; slot < previous_.size(); ++slot) {
            numbers[slot] = uses_[slot] != 0 ? nearest(previous_[slot]) : 0;
        }
    }
    return numbers;
}

Quantized Group::with_new_palette(Mapping mapping) const {
    std::array<bool, 256> used{};
    for (std::size_t i = 0; i < sources_.size(); ++i) {
        const std::span<const Color> texels = sources_[i].texels();
        const std::uint8_t* numbers = mapping.numbers[i].data();
        for (std::size_t k = 0; k < texels.size(); ++k) {
            if (!is_hole(texels[k])) {
                used[numbers[k]] = true;
            }
        }
    }
    const Bytes heirs = nearest_to_previous(mapping.entries);
    for (std::size_t slot = 0; slot < previous_.size(); ++slot) {
        used[heirs[slot]] |= uses_[slot] != 0 && !is_hole(previous_[slot]);
    }
    std::vector<std::optional<Color>> colors(mapping.entries.size());
    for (std::size_t i = 0; i < colors.size(); ++i) {
        colors[i] = used[i] ? std::optional(mapping.entries[i].color()) : std::nullopt;
    }
    const Layout layout =
        lay_out(colors, holes_ ? std::optional(hole_color()) : std::nullopt, previous(), uses_, limit_);
    return with_layout(std::move(mapping.numbers), heirs, layout);
}

/// The console's filter blends in the colour of transparent texels, so it should be that of the edge around them.
Color Group::hole_color() const {
    const Point edge = space_.point(new_holes_ ? edge_color(sources_) : Color{});
    Color color = space_.snap(edge).color();
    color.g = space_.is_grey() ? 0 : color.g;
    color.a = 0;
    return color;
}

Quantized Group::with_previous_palette(Mapping mapping) const {
    Layout layout{{previous().begin(), previous().end()}};
    const auto first = layout.palette.begin();
    for (std::size_t i = 0; i < mapping.entries.size(); ++i) {
        const auto is_entry = [&, key = key_of(mapping.entries[i].color())](Color c) {
            return key_of(c) == key && (space_.is_grey() || !is_hole(c));
        };
        layout.slots[i] = std::find_if(first, layout.palette.end(), is_entry) - first;
    }
    if (holes_) {
        layout.hole_slot = nearest_hole(layout.palette, hole_color());
    }
    return with_layout(std::move(mapping.numbers), nearest_to_previous(mapping.entries), layout);
}

Quantized Group::with_layout(std::vector<Bytes> numbers, ByteView heirs, const Layout& layout) const {
    IndexTable moves{};
    for (std::size_t slot = 0; slot < previous_.size(); ++slot) {
        const bool stays = slot < layout.palette.size() && layout.palette[slot] == previous_[slot];
        moves[slot] = stays ? slot : is_hole(previous_[slot]) ? layout.hole_slot : layout.slots[heirs[slot]];
    }
    Quantized out;
    for (const Color color : layout.palette) {
        out.palette.push_back(space_.outward(color));
    }
    std::size_t source = 0;
    for (std::size_t i = 0; i < pictures_.size(); ++i) {
        if (untouched_[i]) {
            translate(out.indices.emplace_back(pictures_[i]->indices), moves);
            continue;
        }
        translate(out.indices.emplace_back(std::move(numbers[source])), layout.slots);
        if (new_holes_) {
            fill_holes(sources_[source].texels(), layout.hole_slot, out.indices.back().data());
        }
        ++source;
    }
    return out;
}

} // namespace n64texconv::quantizer
