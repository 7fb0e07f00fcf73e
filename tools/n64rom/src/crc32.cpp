#include "crc32.hpp"

#include <algorithm>
#include <libdeflate.h>

#include "range.hpp"

namespace n64rom {
namespace {

/// The product of two polynomials modulo the CRC's. The top bit is the constant term.
std::uint32_t multiply(std::uint32_t a, std::uint32_t b) {
    std::uint32_t product = 0;
    for (; a != 0; a <<= 1) {
        product ^= (a >> 31) * b;
        b = b >> 1 ^ (b & 1) * 0xEDB88320;
    }
    return product;
}

struct Block {
    ByteView bytes;
    std::uint32_t crc = 0;
};

/// The CRC of some bytes and then the block: that of the first, times x for each bit of the block, plus the block's.
std::uint32_t extend(std::uint32_t crc, const Block& block) {
    std::uint32_t power = 0x80000000 >> 8;
    for (std::size_t size = block.bytes.size(); size != 0; size >>= 1, power = multiply(power, power)) {
        crc = (size & 1) != 0 ? multiply(crc, power) : crc;
    }
    return crc ^ block.crc;
}

/// Cuts `bytes` into blocks that are worth a thread each.
void add_blocks(std::vector<Block>& blocks, ByteView bytes) {
    constexpr std::size_t block_size = std::size_t{2} << 20;
    for (std::size_t at = 0; at < bytes.size(); at += block_size) {
        blocks.push_back({bytes.subspan(at, std::min(block_size, bytes.size() - at))});
    }
}

/// The blocks that point into `source`, in its order.
std::vector<Block> blocks_within(ByteView source, const std::vector<Block>& blocks) {
    std::vector<Block> within;
    std::ranges::copy_if(blocks, std::back_inserter(within),
                         [&](const Block& block) { return offset_in(source, block.bytes.data()) < source.size(); });
    std::ranges::sort(within, {}, [](const Block& block) { return block.bytes.data(); });
    return within;
}

std::uint32_t crc_of(std::span<const Block> blocks) {
    std::uint32_t crc = 0;
    for (const Block& block : blocks) {
        crc = extend(crc, block);
    }
    return crc;
}

} // namespace

std::uint32_t crc32(ByteView data) {
    return libdeflate_crc32(0, data.data(), data.size());
}

CrcPair crc32_of_both(ByteView source, std::span<const ByteView> target, const ForEach& for_each) {
    std::vector<Block> blocks;
    for (const ByteView piece : target) {
        add_blocks(blocks, piece);
    }
    const std::size_t target_blocks = blocks.size();
    std::size_t covered = 0;
    for (const Block& block : blocks_within(source, blocks)) {
        const std::size_t begin = offset_in(source, block.bytes.data());
        add_blocks(blocks, Range{covered, begin}.of(source));
        covered = begin + block.bytes.size();
    }
    add_blocks(blocks, source.subspan(covered));
    for_each(blocks.size(), [&](std::size_t i) { blocks[i].crc = crc32(blocks[i].bytes); });
    return {crc_of(blocks_within(source, blocks)), crc_of(std::span(blocks).first(target_blocks))};
}

void append_little32(Bytes& out, std::uint32_t value) {
    for (int shift = 0; shift < 32; shift += 8) {
        out.push_back(static_cast<std::uint8_t>(value >> shift));
    }
}

} // namespace n64rom
