// A ROM with some of its files changed, and the patch that makes it.
#pragma once

#include <map>

#include "n64rom/base.hpp"

namespace n64rom {

/// The new contents of files, by their row in dmadata. Each keeps its decompressed size.
using ChangedFiles = std::map<std::size_t, Bytes>;

/// A ROM, given as pieces so that what did not change is never copied in memory.
struct Repacked {
    std::vector<ByteView> pieces; ///< In order. They point into the base ROM and into `storage`.
    std::vector<Bytes> storage;
    Bytes patch;            ///< BPS, from the base ROM to this one.
    bool identical = false; ///< Whether it equals the base ROM.
};

/// Puts `changed` into the big-endian ROM `base`, which must outlive the result.
///
/// Only those files are compressed again, and a stored file stays stored. Files move where one grows, and dmadata,
/// the padding and the header checksum follow. With no changes the result equals `base`.
Repacked repack(ByteView base, std::size_t dmadata_start, const ChangedFiles& changed,
                const ForEach& for_each = in_order);

} // namespace n64rom
