// BPS patches, as Flips and most emulators apply them.
#pragma once

#include "n64rom/base.hpp"

namespace n64rom {

/// A part of the patched file, and the part of the source that it is or that it replaces.
struct Piece {
    ByteView bytes;
    ByteView origin; ///< Points into the source. It may be empty.

    bool is_copy() const { return bytes.data() == origin.data(); }
};

/// The patch from `source` to the pieces in order. It searches only within each piece's origin, so its time goes with
/// the size of the pieces that are no copies, and with one pass over the source for its CRC.
Bytes make_bps(ByteView source, std::span<const Piece> pieces, const ForEach& for_each);

} // namespace n64rom
