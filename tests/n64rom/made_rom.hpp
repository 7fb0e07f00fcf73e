// ROMs for tests, put together the plain way.
#pragma once

#include "n64rom/dmadata.hpp"
#include "reference.hpp"

namespace made {

using n64rom::Bytes;

enum class Form : std::uint8_t { stored, yaz0, ique, zeros };

inline constexpr std::size_t dmadata_start = 0x1060;

/// Starts with file 0, the header and boot code, and file 1, dmadata.
struct Rom {
    Bytes bytes;
    std::vector<n64rom::DmaEntry> entries;

    Rom();

    /// Appends a file, padded to 16 bytes, and returns its row.
    std::size_t add(Form form, const Bytes& data);

    /// Pads to `size` with `value`, or with each offset modulo 256 if that is negative.
    void pad(std::size_t size, int value);

    /// The ROM with `entries` written to its table, and the checksum of CIC 6105.
    Bytes finish() const;
};

} // namespace made
