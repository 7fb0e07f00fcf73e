// A set of colours that is quick to search.
#pragma once

#include "steps/operations.hpp"

namespace n64texconv {

/// Numbers colours in the order in which they are added.
class ColorTable {
public:
    static constexpr int missing = -1;

    /// No more than `capacity` colours may be added.
    explicit ColorTable(std::size_t capacity)
        : shift_(32 - std::bit_width(8 * capacity)), slots_(std::size_t{1} << (32 - shift_)) {}

    int find(Color color) const { return slots_[slot_of(color)].number; }

    /// Gives false if the colour was there already.
    bool add(Color color) {
        Slot& slot = slots_[slot_of(color)];
        if (slot.number != missing) {
            return false;
        }
        slot = {key_of(color), count_++};
        return true;
    }

private:
    struct Slot {
        std::uint32_t key = 0;
        int number = missing;
    };

    std::size_t slot_of(Color color) const {
        std::size_t at = (key_of(color) * 0x9E3779B1U) >> shift_;
        while (slots_[at].number != missing && slots_[at].key != key_of(color)) {
            at = (at + 1) & (slots_.size() - 1);
        }
        return at;
    }

    int shift_;
    std::vector<Slot> slots_;
    int count_ = 0;
};

} // namespace n64texconv
