// A ROM under construction, held as views of the base and of the few bytes that are new.
#pragma once

#include <map>

#include "bps.hpp"
#include "padding.hpp"

namespace n64rom {

class Collage {
public:
    /// Starts as a copy of `base`. New bytes are kept in `storage`.
    Collage(ByteView base, std::vector<Bytes>& storage);

    /// Leaves a hole.
    void erase(Range range);

    /// Lays a part of the base over whatever is at `offset`.
    void put_copy(std::size_t offset, ByteView origin);

    /// Lays new bytes, which stand for `origin` in the base, over whatever is at `offset`.
    void put(std::size_t offset, Bytes bytes, ByteView origin);

    /// Cuts or lengthens the ROM, and fills its holes.
    void fill(std::size_t size, Filler filler);

    /// The ROM in order, with neighbouring parts of the base joined. It must have no holes.
    std::vector<Piece> pieces() const;

private:
    void put(std::size_t offset, const Piece& piece);

    /// Cuts the piece that spans `offset`, if any. Returns the first piece from there on.
    std::map<std::size_t, Piece>::iterator cut_at(std::size_t offset);

    std::vector<Bytes>& storage_;
    std::map<std::size_t, Piece> pieces_; ///< By offset.
};

} // namespace n64rom
