#include "made_rom.hpp"
#include "samples.hpp"

namespace n64rom {
namespace {

using made::dmadata_start;
using made::Form;
using reference::fails_with;

TEST(Dmadata, ReadsFilesOfEveryForm) {
    const Bytes data = samples::make(samples::Kind::game, 3001);
    made::Rom made;
    for (const Form form : {Form::stored, Form::yaz0, Form::ique, Form::zeros}) {
        made.add(form, data);
    }
    const Bytes rom = made.finish();
    const std::vector<DmaEntry> entries = read_dmadata(rom, dmadata_start);
    ASSERT_EQ(entries, made.entries);
    for (const std::size_t row : {2, 3, 4}) {
        EXPECT_EQ(read_file(rom, entries[row]), data);
    }
    EXPECT_EQ(read_file(rom, entries[5]), Bytes(data.size()));
}

TEST(Dmadata, RefusesATableThatCannotBeRight) {
    const auto with = [](DmaEntry entry) {
        return [entry] {
            made::Rom rom;
            rom.entries.push_back(entry);
            read_dmadata(rom.finish(), dmadata_start);
        };
    };
    EXPECT_THAT(with({0x20, 0x10, 0, 0}), fails_with("file 2 ends before it starts"));
    EXPECT_THAT(with({0, 0x10, 0x30, 0x20}), fails_with("file 2 ends before it starts"));
    EXPECT_THAT(with({0, 0x20, 0xFFFFFFF0, 0}), fails_with("past the ROM's end"));
    EXPECT_THAT(with({0, 0x20, 0x1000, 0x1261}), fails_with("past the ROM's end"));
    EXPECT_THAT(with({0, 0x10000000, 0xFFFFFFFF, 0xFFFFFFFF}), fails_with("more than 256 MiB"));
    const Bytes rom = made::Rom().finish();
    EXPECT_THAT([&] { read_dmadata(rom, dmadata_start + 0x20); }, fails_with("is empty"));
    for (const std::size_t start : {rom.size() - 15, rom.size() + 1, SIZE_MAX}) {
        EXPECT_THAT([&] { read_dmadata(rom, start); }, fails_with("runs past"));
    }
}

TEST(Dmadata, RefusesAFileOfAnotherSize) {
    for (const Form form : {Form::yaz0, Form::ique}) {
        made::Rom made;
        const std::size_t row = made.add(form, Bytes(100, 7));
        for (const std::uint32_t size : {99, 101, 200'000'000}) {
            DmaEntry entry = made.entries[row];
            entry.vrom_end = entry.vrom_start + size;
            EXPECT_THAT([&] { read_file(made.bytes, entry); }, fails_with(std::to_string(size)));
        }
    }
}

} // namespace
} // namespace n64rom
