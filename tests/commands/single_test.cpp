#include "project.hpp"

using namespace test;
using testing::ElementsAre;

using BuildFromPng = Tree;

TEST_F(BuildFromPng, WritesWhatBuildWritesForTheWholeGroup) {
    save("assets/o/gEyeTex.ci4.tlut_gTLUT.png", noise(8, 8, 4));
    ok("build");
    const std::string fur = in(extracted, "o/gFurTex.ci4.tlut_gTLUT.png");
    EXPECT_EQ(run(*this, {"build_from_png", fur, "out", "assets/o", in(extracted, "o")}).status, 0);
    auto expected = contents("build/demo/assets/o");
    expected.erase("gRockTex.rgba16.inc.c");
    EXPECT_EQ(contents("out"), expected);
}

TEST_F(BuildFromPng, LooksBesideThePictureWhenGivenNoFolders) {
    EXPECT_EQ(run(*this, {"build_from_png", in(extracted, "o/gFurTex.ci4.tlut_gTLUT.png"), "out/"}).status, 0);
    EXPECT_THAT(files("out"),
                ElementsAre("gEyeTex.ci4.tlut_gTLUT.inc.c", "gFurTex.ci4.tlut_gTLUT.inc.c", "gTLUT.tlut.rgba16.inc.c"));
}

TEST_F(BuildFromPng, ParallelCallsAreHarmless) {
    const std::vector<std::string> words{"build_from_png", in(extracted, "o/gFurTex.ci4.tlut_gTLUT.png"), "out"};
    run(*this, words);
    const auto alone = contents("out");
    std::vector<std::unique_ptr<Process>> calls(8);
    std::generate(calls.begin(), calls.end(), [&] { return std::make_unique<Process>(*this, words); });
    for (const auto& call : calls) {
        EXPECT_EQ(text("out/gTLUT.tlut.rgba16.inc.c"), alone.at("gTLUT.tlut.rgba16.inc.c"));
        EXPECT_EQ(call->wait().status, 0);
    }
    EXPECT_EQ(contents("out"), alone);
}

TEST_F(BuildFromPng, WritesNothingIfAnyMemberIsAtFault) {
    save("g/gHalf.i4.png", noise(5, 3, 1));
    save("g/gGood.ci8.tlut_T.png", rock);
    save("g/gOdd.ci8.tlut_T.png", noise(6, 6, 1));
    for (const auto& [name, culprit] : {std::pair("g/gHalf.i4.png", "gHalf"),
                                        {"g/gGood.ci8.tlut_T.png", "gOdd"},
                                        {"g/gNone.i4.png", "gNone"},
                                        {"g/gBare.png", "format"}}) {
        const Outcome outcome = run(*this, {"build_from_png", name, "out"});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr(culprit));
    }
    EXPECT_EQ(run(*this, {"build_from_png"}).status, 1);
    EXPECT_FALSE(has("out"));
}

using BuildJfif = Project;

TEST_F(BuildJfif, PadsABackgroundAndRefusesAnythingElse) {
    EXPECT_EQ(run(*this, {"cp", N64ASSET_SOURCE_DIR "/tools/demo/postcard.jpg", "a.jpg"}).status, 0);
    EXPECT_EQ(run(*this, {"build_jfif", "a.jpg", "a.inc.c"}).status, 0);
    Bytes padded = read("a.jpg");
    padded.resize(153600);
    EXPECT_EQ(array("a.inc.c"), padded);

    save("b.jpg", noise(320, 240, 1));
    const Outcome outcome = run(*this, {"build_jfif", "b.jpg", "b.inc.c"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("b.jpg: error"));
    EXPECT_FALSE(has("b.inc.c"));
}
