// Projects to run the commands on.
#pragma once

#include <map>

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "support/libpng.hpp"
#include "support/pictures.hpp"
#include "support/program.hpp"

namespace test {

using n64texconv::Bytes;
using n64texconv::Picture;
using testing::HasSubstr;
using testing::Not;

inline constexpr n64texconv::Color red{255, 0, 0, 255};
inline constexpr n64texconv::Color green{0, 255, 0, 255};
inline constexpr n64texconv::Color blue{0, 0, 255, 255};
inline constexpr n64texconv::Color white{255, 255, 255, 255};

/// An empty project whose version is "demo".
class Project : public testing::Test, public Scratch {
public:
    static constexpr const char* extracted = "extracted/demo/assets/";
    static constexpr const char* built = "build/demo/assets/";

    static std::string in(const char* tree, const std::string& path) { return tree + path; }

    void save(const std::string& name, const Picture& picture) const { write(name, libpng_encode(picture)); }
    Picture picture(const std::string& name) const { return libpng_decode(read(name)); }

    Outcome command(const std::string& name, std::vector<std::string> more = {}) const {
        more.insert(more.begin(), {"n64asset", name, "demo"});
        return run(*this, more);
    }

    /// Runs a command that must succeed.
    Outcome ok(const std::string& name, std::vector<std::string> more = {}) const {
        Outcome outcome = command(name, std::move(more));
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome;
    }

    /// Runs a command that must fail for a fault in its input, and gives its messages.
    std::string fails(const std::string& name, std::vector<std::string> more = {}) const {
        const Outcome outcome = command(name, std::move(more));
        EXPECT_EQ(outcome.status, 1) << outcome.out << outcome.err;
        return outcome.err;
    }

    /// The files below a folder and their contents, apart from saved state.
    std::map<std::string, std::string> contents(const std::string& folder) const {
        std::map<std::string, std::string> all;
        for (const std::string& name : files(folder)) {
            if (name.find(".n64asset/") == std::string::npos) {
                all[name] = text(folder + '/' += name);
            }
        }
        return all;
    }

    /// Changes whenever a file is written or replaced.
    std::tuple<ino_t, time_t, long> identity(const std::string& name) const {
        struct stat status {};
        EXPECT_EQ(stat(path(name).c_str(), &status), 0) << name;
        return {status.st_ino, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    }
};

/// A small extracted tree, as another tool might have left it, with no ROM.
class Tree : public Project {
public:
    Tree() {
        save(in(extracted, "o/gRockTex.rgba16.png"), rock);
        save(in(extracted, "o/gEyeTex.ci4.tlut_gTLUT.png"), indexed(8, 8, palette, 2));
        save(in(extracted, "o/gFurTex.ci4.tlut_gTLUT.png"), indexed(8, 8, palette, 3));
        save(in(extracted, "p/gGlowTex.i8.png"), flat(8, 8, {90, 90, 90, 255}));
        write(in(extracted, "p/gTable.bin"), Bytes{1, 2, 3});
    }

    const n64texconv::Palette palette{red, green, blue, white};
    const Picture rock = noise(8, 8, 1);
    const std::string rock_output = in(built, "o/gRockTex.rgba16.inc.c");
    const std::string tlut_output = in(built, "o/gTLUT.tlut.rgba16.inc.c");
};

/// The demo game, not yet extracted.
class Demo : public Project {
public:
    Demo() { EXPECT_EQ(run(*this, {"n64asset", "init", "."}).status, 0); }

    const std::string baserom = "baseroms/demo/baserom.z64";
    const std::string hair = "objects/gameplay_keep/gLinkHairTex.rgba16.png";
    const std::string nose = "objects/object_cow/gCowNoseTex.ci8.tlut_gCowTLUT.png";
};

} // namespace test
