// Nintendo's three LZ formats.
#pragma once

#include <optional>

#include "n64rom/base.hpp"

namespace n64rom {

enum class Codec : std::uint8_t { yaz0, yay0, mio0 };

/// The format that the first four bytes name, if any.
std::optional<Codec> codec_of(ByteView data);

/// Compresses to the bytes that the original games hold. Throws Error past max_size.
Bytes compress(Codec codec, ByteView data, const ForEach& for_each = in_order);

/// Decompresses; bytes after the end of the stream are ignored. Throws Error for a wrong header, a cut-off or damaged
/// stream, or a size past max_size.
Bytes decompress(Codec codec, ByteView data);

} // namespace n64rom
