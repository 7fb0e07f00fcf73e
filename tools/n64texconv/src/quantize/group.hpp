// The pictures that share a palette, sorted into those that need new indices and those that have them.
#pragma once

#include "n64texconv/quantize.hpp"
#include "quantize/slots.hpp"
#include "quantize/source.hpp"

namespace n64texconv::quantizer {

/// The opaque entries of a palette, and for each source the number of an entry for each texel that is no hole.
struct Mapping {
    std::vector<Entry> entries;
    std::vector<Bytes> numbers;
};

/// Pictures that draw with the previous palette are "untouched". The others are the sources.
class Group {
public:
    Group(std::span<const Picture* const> pictures, std::span<const Color> previous, const QuantizeOptions& options);

    const Space& space() const { return space_; }
    std::span<const Source> sources() const { return sources_; }
    bool has_holes() const { return holes_; }

    /// The slots of the previous palette that are within the limit, in the quantizer's channels.
    std::span<const Color> previous() const { return std::span(previous_).first(std::min(previous_.size(), limit_)); }

    /// The different opaque colours of the untouched pictures, weighted by their texels.
    std::span<const Point> held() const { return held_; }

    /// How many entries there can be besides the transparent one.
    std::size_t capacity() const { return limit_ - (holes_ ? 1 : 0); }

    /// The same, less the slots where untouched pictures use a colour for a second time, unless those are most of the
    /// room that there is.
    std::size_t gentle_capacity() const;

    /// Finds slots for the entries that are used, and returns the result of quantize().
    Quantized with_new_palette(Mapping mapping) const;

    /// The same for entries that all come from previous().
    Quantized with_previous_palette(Mapping mapping) const;

private:
    void hold_used_colors();
    Bytes nearest_to_previous(std::span<const Entry> entries) const;
    Color hole_color() const;
    Quantized with_layout(std::vector<Bytes> numbers, ByteView heirs, const Layout& layout) const;

    std::span<const Picture* const> pictures_;
    Space space_;
    std::size_t limit_;
    IndexCounts uses_{}; ///< By the untouched pictures.
    Palette previous_;
    std::vector<bool> untouched_;
    std::vector<Point> held_;
    std::vector<Source> sources_;
    bool holes_ = false;
    bool new_holes_ = false; ///< In the sources.
};

} // namespace n64texconv::quantizer
