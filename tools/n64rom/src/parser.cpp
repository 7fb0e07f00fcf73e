#include "parser.hpp"

#include <algorithm>

namespace n64rom::lz {
namespace {

/// After this many links of a hash chain, scanning the whole window is the quicker way.
constexpr int chain_budget = 12;

/// Three bytes, in the high bits.
std::uint32_t trigram(const std::uint8_t* at) {
    return static_cast<std::uint32_t>(load_little64(at)) << 8;
}

std::size_t window_start(std::size_t place) {
    return std::max(place, window_size + 1) - window_size;
}

} // namespace

Parser::Parser(ByteView data, std::size_t begin, std::size_t end, std::size_t longest)
    : tables_(std::make_unique_for_overwrite<Tables>()), origin_(begin - std::min(begin, window_size) - 1),
      text_end_(std::min(data.size(), end + longest) - origin_), longest_(longest),
      hash_bits_(std::min(static_cast<int>(std::bit_width(text_end_)) + 3, most_hash_bits)) {
    static_assert(1 + window_size + stretch_size + longest_match(Codec::yaz0) + read_ahead <= 0x10000);
    tables_->text[0] = 0;
    std::copy_n(&data[origin_ + 1], text_end_ - 1, &tables_->text[1]);
    std::fill_n(&tables_->text[text_end_], read_ahead, 0);
    std::fill_n(tables_->latest.begin(), 1 << hash_bits_, 0);
    tables_->earlier[0] = 0;
}

void Parser::link_until(std::size_t end) {
    Tables& tables = *tables_;
    const int shift = 32 - hash_bits_;
#pragma GCC unroll 4
    for (std::size_t place = linked_; place < end; ++place) {
        std::uint16_t& latest = tables.latest[trigram(&tables.text[place]) * 0x9E3779B1 >> shift];
        tables.earlier[place] = latest;
        latest = static_cast<std::uint16_t>(place);
    }
    linked_ = std::max(linked_, end);
}

/// Rules out nearly every place without a match, with no branch that noise would make unpredictable.
inline bool Parser::may_match(std::size_t place) const {
    const Tables& tables = *tables_;
    const std::size_t last = tables.earlier[place];
    const std::size_t before_last = tables.earlier[last];
    const std::size_t nearest = trigram(&tables.text[last]) == trigram(&tables.text[place]) ? last : before_last;
    return nearest + window_size >= place && nearest != 0;
}

inline Found Parser::search(std::size_t place, std::size_t shortest) const {
    const Tables& tables = *tables_;
    const std::size_t longest = std::min(longest_, text_end_ - place);
    if (shortest > longest) {
        return {};
    }
    const std::uint8_t* const here = &tables.text[place];
    const std::size_t first = window_start(place);
    Found best;
    int budget = chain_budget;
    for (std::size_t start = tables.earlier[place]; start >= first; start = tables.earlier[start]) {
        if (budget-- == 0 || best.length == longest) {
            const Found farther = scan_window(&tables.text[first], here, shortest, longest);
            return farther;
        }
        const std::size_t length = common_length(&tables.text[start], here, longest);
        best.distance = length >= shortest ? place - start : best.distance;
        best.length = length >= shortest ? length : best.length;
        shortest = std::max(shortest, length);
    }
    return best;
}

std::size_t Parser::parse(std::size_t position, std::size_t until, Matches& out) {
    const std::size_t end = until - origin_;
    link_until(end + 1);
    std::size_t place = position - origin_;
    while (place < end) {
        Found found = may_match(place) ? search(place, shortest_match) : Found{};
        if (found.distance == 0) {
            ++place;
            continue;
        }
        if (const Found next = search(place + 1, found.length + 2); next.distance != 0) {
            found = next;
            ++place;
        }
        out.push_back({static_cast<std::uint32_t>(place + origin_), static_cast<std::uint16_t>(found.length),
                       static_cast<std::uint16_t>(found.distance)});
        place += found.length;
    }
    return place + origin_;
}

} // namespace n64rom::lz
