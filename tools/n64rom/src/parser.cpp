#include "parser.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace n64rom::lz {
namespace {

constexpr std::size_t batch_size = 8;

/// Whether a chain is so dense that scanning the rest of the window is quicker than following it.
constexpr bool is_crowded(std::size_t links, std::size_t distance) {
    return links > 10 + distance / 128;
}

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
    std::fill_n(tables_->narrow.latest.begin(), 1 << hash_bits_, 0);
    std::fill_n(tables_->wide.latest.begin(), 1 << hash_bits_, 0);
    tables_->narrow.earlier[0] = 0;
}

template <std::size_t Width>
inline std::uint16_t& Parser::Chains<Width>::latest_with(std::uint64_t bytes, int hash_bits) {
    // The shifted factor drops the bytes after the first `Width`.
    return latest[bytes * (hash_factor << (64 - 8 * Width)) >> (64 - hash_bits)];
}

template <std::size_t Width>
inline void Parser::Chains<Width>::link_batch(const std::uint8_t* text, std::uint16_t first, bool in_run,
                                              int hash_bits) {
    if (in_run) {
        std::iota(&earlier[first], &earlier[first] + batch_size, static_cast<std::uint16_t>(first - 1));
        latest_with(load_little64(text + first), hash_bits) = first + batch_size - 1;
        return;
    }
    for (std::size_t i = 0; i < batch_size; ++i) {
        earlier[first + i] = std::exchange(latest_with(load_little64(text + first + i), hash_bits), first + i);
    }
}

void Parser::link_until(std::size_t end) {
    Tables& tables = *tables_;
    for (; linked_ < end; linked_ += batch_size) {
        // Within a run of one byte, each place follows the one before it.
        const std::uint8_t* const at = &tables.text[linked_];
        const bool in_run = linked_ > 1 && ((load_little64(at - 1) ^ load_little64(at)) |
                                            (load_little64(at + 3) ^ load_little64(at + 4))) == 0;
        tables.narrow.link_batch(tables.text.data(), linked_, in_run, hash_bits_);
        tables.wide.link_batch(tables.text.data(), linked_, in_run, hash_bits_);
    }
}

/// Rules out nearly every place without a match, with no branch that noise would make unpredictable.
inline bool Parser::may_match(std::size_t place) const {
    const Tables& tables = *tables_;
    const std::size_t last = tables.narrow.earlier[place];
    const std::size_t before_last = tables.narrow.earlier[last];
    const std::size_t nearest = trigram(&tables.text[last]) == trigram(&tables.text[place]) ? last : before_last;
    return nearest + window_size >= place && nearest != 0;
}

/// The longest match of `shortest` to `longest` bytes, and of equals the farthest. `shortest` is at least `Width`.
template <std::size_t Width>
[[gnu::always_inline]] inline Found Parser::search(const Chains<Width>& chains, std::size_t place, std::size_t shortest,
                                                   std::size_t longest) const {
    longest = std::min(longest, text_end_ - place);
    if (shortest > longest) {
        return {};
    }
    const std::uint8_t* const text = tables_->text.data();
    const std::size_t first = window_start(place);
    Found best;
    // A match lies on the chain of each of its parts. The last part that it needs tends to be the rarest.
    std::size_t offset = shortest - Width;
    std::size_t links = 0;
    for (std::size_t link = chains.earlier[place + offset]; link >= first + offset; link = chains.earlier[link]) {
        const std::size_t start = link - offset;
        if (is_crowded(++links, place - start) || (Width == wide_width && best.length == longest)) {
            const Found farther = scan_window(text + first, text + start, text + place, shortest, longest);
            return farther.distance != 0 ? farther : best;
        }
        const std::size_t length = common_length(text + start, text + place, longest);
        best = length >= shortest ? Found{static_cast<std::uint32_t>(length), static_cast<std::uint32_t>(place - start)}
                                  : best;
        shortest = std::max(shortest, length);
        if (Width == wide_width) {
            offset = shortest - Width;
            link = start + offset;
        }
    }
    return best;
}

std::size_t Parser::parse(std::size_t position, std::size_t until, Matches& out) {
    const std::size_t end = until - origin_;
    link_until(std::min(end + longest_, text_end_));
    std::size_t place = position - origin_;
    while (place < end) {
        Found found;
        if (may_match(place)) {
            found = search(tables_->wide, place, wide_width, longest_);
            if (found.distance == 0) {
                found = search(tables_->narrow, place, shortest_match, wide_width - 1);
            }
        }
        if (found.distance == 0) {
            ++place;
            continue;
        }
        if (const Found next = search(tables_->wide, place + 1, found.length + 2, longest_); next.distance != 0) {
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
