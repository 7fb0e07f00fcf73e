#include "project.hpp"

using namespace test;
using CommandLine = Project;

TEST_F(CommandLine, AWrongOneExitsWithTwoAndSaysWhy) {
    using Words = std::vector<std::string>;
    for (const auto& [words, cause] : {std::pair(Words{"n64asset"}, "Commands:"),
                                       {{"n64asset", "biuld", "demo"}, "did you mean build?"},
                                       {{"n64asset", "build"}, "VERSION"},
                                       {{"n64asset", "build", "demo", "--explian"}, "did you mean --explain?"},
                                       {{"n64asset", "build", "demo", "extra"}, "too many"},
                                       {{"n64asset", "-j", "0", "build", "demo"}, "-j takes"},
                                       {{"n64asset", "compress", "a", "b"}, "--codec"},
                                       {{"n64asset", "compress", "a", "b", "--codec", "zip"}, "yaz0"},
                                       {{"extract"}, "VERSION"}}) {
        const Outcome outcome = run(*this, words);
        EXPECT_EQ(outcome.status, 2) << cause;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
}

TEST_F(CommandLine, HelpManPageAndCompletionKnowTheSameOptions) {
    EXPECT_THAT(run(*this, {"n64asset", "--version"}).out, testing::StartsWith("n64asset 0."));
    EXPECT_THAT(run(*this, {"n64asset", "extract", "--help"}).out,
                testing::AllOf(HasSubstr("--no-verify"), HasSubstr("Examples:")));
    EXPECT_THAT(run(*this, {"n64asset", "manual", "man"}).out, HasSubstr("\\-\\-no\\-verify"));

    write("completion", run(*this, {"n64asset", "manual", "bash"}).out);
    write("game/baseroms/pal-1.0/config.yml", "");
    const auto complete = [&](const std::string& line) {
        return run(*this, {"bash", "-c",
                           ". ./completion; COMP_WORDS=(" + line +
                               "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _n64asset; echo ${COMPREPLY[*]}"})
            .out;
    };
    EXPECT_EQ(complete("n64asset ga"), "gallery\n");
    EXPECT_EQ(complete("n64asset extract x --no"), "--no-verify\n");
    EXPECT_EQ(complete("n64asset -C game rom p"), "pal-1.0\n");
    EXPECT_EQ(complete("n64asset compress a b --codec y"), "yaz0 yay0\n");
}

TEST_F(CommandLine, CompressesAndDecompresses) {
    write("plain", "aaaaaaaa");
    EXPECT_EQ(run(*this, {"n64asset", "compress", "plain", "packed", "--codec", "yaz0"}).status, 0);
    EXPECT_EQ(text("packed"), std::string("Yaz0\0\0\0\x08\0\0\0\0\0\0\0\0\x80"
                                          "a\x50\0",
                                          20));
    EXPECT_EQ(run(*this, {"n64asset", "decompress", "packed", "back"}).status, 0);
    EXPECT_EQ(text("back"), "aaaaaaaa");
    EXPECT_EQ(run(*this, {"n64asset", "decompress", "packed", "no", "--codec", "mio0"}).status, 1);
    EXPECT_FALSE(has("no"));
}

TEST_F(CommandLine, WritesToAPipeInsteadOfReplacingIt) {
    write("plain", "aaaaaaaa");
    mkfifo(path("pipe").c_str(), 0600);
    Process reader(*this, {"cat", "pipe"});
    ASSERT_EQ(run(*this, {"n64asset", "compress", "plain", "pipe", "--codec", "mio0"}).status, 0);
    ASSERT_EQ(run(*this, {"test", "-p", "pipe"}).status, 0);
    EXPECT_THAT(reader.wait().out, testing::StartsWith("MIO0"));
}

TEST_F(CommandLine, InitRefusesAFolderWithFilesInIt) {
    write("mine", "");
    EXPECT_EQ(run(*this, {"n64asset", "init", "."}).status, 1);
    EXPECT_THAT(files(), testing::ElementsAre("mine"));
}
