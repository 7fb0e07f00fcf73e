#include <chrono>
#include <filesystem>
#include <thread>

#include <nlohmann/json.hpp>

#include "project.hpp"

using namespace test;
using testing::ElementsAre;

using Override = Tree;

TEST_F(Override, CopiesByNameGlobOrGroupAndNeverOverwrites) {
    EXPECT_EQ(ok("override", {"gRockTex"}).out, "assets/o/gRockTex.rgba16.png\n");
    EXPECT_EQ(read("assets/o/gRockTex.rgba16.png"), read(in(extracted, "o/gRockTex.rgba16.png")));
    write("assets/o/gRockTex.rgba16.png", "my work");
    write("assets/o/gFurTex.png", "more work");
    EXPECT_THAT(ok("override", {"gR*", "gFurTex", "--group"}).err, HasSubstr("exists already"));
    EXPECT_THAT(files("assets/o"), ElementsAre("gEyeTex.ci4.tlut_gTLUT.png", "gFurTex.png", "gRockTex.rgba16.png"));
    EXPECT_EQ(text("assets/o/gRockTex.rgba16.png"), "my work");
}

TEST_F(Override, ATypoGetsTheRightNameAndCopiesNothing) {
    EXPECT_THAT(fails("override", {"gEyeTex", "gRokcTex"}), HasSubstr("did you mean gRockTex?"));
    EXPECT_FALSE(has("assets"));
}

namespace {

class Status : public Demo {
public:
    Status() { ok("extract"); }

    /// For each changed asset, its kind and the codes of its remarks.
    std::map<std::string, std::vector<std::string>> remarks() const {
        std::map<std::string, std::vector<std::string>> all;
        const auto document = nlohmann::json::parse(ok("status", {"--json"}).out);
        for (const auto& change : document.at("changes")) {
            std::vector<std::string>& codes = all[change.at("name")];
            codes.push_back(change.at("kind"));
            for (const auto& remark : change.at("remarks")) {
                codes.push_back(remark.at("code"));
            }
        }
        return all;
    }
};

} // namespace

TEST_F(Status, SaysWhatEachChangeDoesAndWritesNothing) {
    EXPECT_EQ(ok("status").out, "demo: no asset changed\n");
    save(in(extracted, hair), flat(32, 32, {255, 0, 0, 100}));
    save("assets/" + nose, noise(32, 32, 1));
    save("assets/new/gWideTex.ci8.png", flat(48, 48, red));
    save("assets/new/gMaskTex.i4.png", flat(64, 128, red));
    write("assets/recipes.yml", "version: 1\nrules:\n- {match: gSlimeTex, colors: 3}\n");
    auto all = remarks();
    EXPECT_THAT(all["gLinkHairTex"], ElementsAre("edited", "edited", "soft-alpha"));
    EXPECT_THAT(all["gCowNoseTex"], ElementsAre("override", "lost-colours", "tlut-grew"));
    EXPECT_THAT(all["gWideTex"], ElementsAre("new", "exceeds-tmem", "cannot-wrap"));
    EXPECT_THAT(all["gMaskTex"], ElementsAre("new", "lost-colours", "fits-tmem", "can-wrap"));
    EXPECT_THAT(all["gSlimeTex"], ElementsAre("recipe", "lost-colours"));
    EXPECT_FALSE(has("build"));
}

TEST_F(Status, NamesSiblingsThatHadToChange) {
    save("assets/" + nose, noise(32, 32, 1));
    write("assets/recipes.yml", "version: 1\nrules:\n- {match: gCowNoseTex, colors: 4}\n");
    EXPECT_THAT(ok("build").err, HasSubstr("gCowEyeTex.ci8.tlut_gCowTLUT.png: note: changed by"));
    EXPECT_THAT(remarks()["gCowEyeTex"], testing::Contains("sibling-changed"));
}

TEST_F(Status, FailsOnWhatWouldFailABuild) {
    save("assets/objects/object_cow/gCowNoesTex.png", noise(32, 32, 1));
    EXPECT_THAT(ok("status").err, HasSubstr("did you mean gCowNoseTex?"));
    save(in(extracted, hair), noise(16, 16, 1));
    EXPECT_THAT(fails("build"), HasSubstr("16x16"));
    const Outcome outcome = command("status", {"--json"});
    EXPECT_EQ(outcome.status, 1);
    const auto document = nlohmann::json::parse(outcome.out);
    EXPECT_EQ(document.at("ok"), false);
    EXPECT_EQ(document.at("messages").back().at("file"), in(extracted, hair));
}

using Watch = Tree;

TEST_F(Watch, FollowsSavesRenamesAndBadFiles) {
    const Process watch(*this, {"n64asset", "watch", "demo"});
    const auto eventually = [](const auto& condition) {
        for (int tries = 0; tries < 6000 && !condition(); ++tries) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        return condition();
    };
    const auto shows = [&](const Picture& picture) {
        return eventually([&] { return has(rock_output) && array(rock_output) == rgba16_of(picture); });
    };
    ASSERT_TRUE(shows(rock));
    save("assets/o/gRockTex.png", flat(8, 8, red));
    ASSERT_TRUE(shows(flat(8, 8, red)));

    write("assets/o/gRockTex.png", "\x89PNG\r\n\x1A\n");
    ASSERT_TRUE(eventually([&] { return watch.so_far().err.find("cut short") != std::string::npos; }));

    save("assets/o/.saving", flat(8, 8, blue));
    std::filesystem::rename(path("assets/o/.saving"), path("assets/o/gRockTex.png"));
    ASSERT_TRUE(shows(flat(8, 8, blue)));
    remove("assets");
    ASSERT_TRUE(shows(rock));
}
