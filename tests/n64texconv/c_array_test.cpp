#include <gmock/gmock.h>

#include "n64texconv/c_array.hpp"
#include "support/pictures.hpp"
#include "support/program.hpp"

using namespace n64texconv;

namespace {

std::string spelled_by_printf(const Bytes& data, std::size_t word) {
    std::string text;
    for (std::size_t at = 0; at < data.size(); ++at) {
        std::array<char, 3> digits{};
        std::snprintf(digits.data(), digits.size(), "%02X", data[at]);
        text += at % word == 0 ? "0x" : "";
        text += digits.data();
        text += (at + 1) % 32 == 0 ? ",\n" : (at + 1) % word == 0 ? ", " : "";
    }
    return data.size() % 32 == 0 ? text : text + '\n';
}

} // namespace

TEST(CArrays, EveryLengthIsSpelledAsPrintfWould) {
    for (const Word word : {Word::u8, Word::u16, Word::u32, Word::u64}) {
        const auto step = static_cast<std::size_t>(word);
        for (std::size_t size = 0; size < 200; size += step) {
            const Bytes data = test::random_bytes(size, size);
            EXPECT_EQ(to_c_array(data, word), spelled_by_printf(data, step));
            EXPECT_EQ(from_c_array(spelled_by_printf(data, step)), data);
        }
    }
}

TEST(CArrays, APartWordIsAnError) {
    EXPECT_THAT([] { to_c_array(Bytes(12), Word::u64); }, testing::ThrowsMessage<Error>(testing::HasSubstr("u32")));
}

TEST(CArrays, EditedTextIsReadOrRefusedWithItsLine) {
    EXPECT_EQ(from_c_array("\xEF\xBB\xBF/* a */ 0xab,\r\n0X0102 // b"), (Bytes{0xAB, 1, 2}));
    for (const char* text : {"0x00,\n12,", "0x00,\n0x123,", "\n/* open"}) {
        EXPECT_THAT([&] { from_c_array(text); }, testing::ThrowsMessage<Error>(testing::HasSubstr("line 2")));
    }
}

TEST(CArrays, ABigEndianCompilerMakesTheSameBytes) {
    const test::Scratch folder;
    if (test::run(folder, {"mips-linux-gnu-gcc", "--version"}).status != 0) {
        GTEST_SKIP() << "needs gcc-mips-linux-gnu";
    }
    const Bytes data = test::random_bytes(112, 1);
    for (const auto& [word, type] : {std::pair(Word::u64, "long long"), {Word::u32, "int"}, {Word::u8, "char"}}) {
        folder.write("a.inc.c", to_c_array(data, word));
        folder.write("a.c", std::string("unsigned ") + type + " a[] = {\n#include \"a.inc.c\"\n};\n");
        ASSERT_EQ(test::run(folder, {"mips-linux-gnu-gcc", "-Wall", "-Werror", "-G0", "-c", "a.c"}).status, 0);
        ASSERT_EQ(test::run(folder, {"mips-linux-gnu-objcopy", "-Obinary", "-j.data", "a.o", "a.bin"}).status, 0);
        EXPECT_EQ(folder.read("a.bin"), data);
    }
}
