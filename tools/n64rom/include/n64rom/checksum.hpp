// The checksum in a ROM's header, which the boot code checks.
#pragma once

#include <array>
#include <optional>

#include "n64rom/base.hpp"

namespace n64rom {

enum class Cic : std::uint8_t { cic6102, cic6103, cic6105, cic6106 };

inline constexpr std::size_t checksum_offset = 0x10;
inline constexpr std::size_t checksum_end = 0x101000;

/// The eight bytes at checksum_offset. A ROM shorter than checksum_end counts as zero-padded.
std::array<std::uint8_t, 8> header_checksum(ByteView rom, Cic cic);

/// The CIC whose checksum the header holds, if any.
std::optional<Cic> cic_of(ByteView rom);

} // namespace n64rom
