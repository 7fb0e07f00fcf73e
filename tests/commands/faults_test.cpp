// Whatever goes wrong, a run ends in a clear error or the right result, and the next run is right.
#include <csignal>
#include <filesystem>

#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "project.hpp"

using namespace test;

namespace {

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool sanitized = true;
#else
constexpr bool sanitized = false;
#endif

void limit(int resource, rlim_t most) {
    const rlimit both{most, most};
    setrlimit(resource, &both);
}

class Faults : public Demo {
public:
    using Files = std::map<std::string, std::string>;

    void run_all() const {
        for (const char* name : {"extract", "build", "rom"}) {
            ok(name);
        }
    }

    Files results() const {
        Files all = contents("build");
        all.merge(contents("extracted"));
        return all;
    }

    /// Kills a command just before its n-th system call, and says whether it got that far.
    bool kill_at(const std::string& name, int call) const {
        const Process process(*this, {"n64asset", "-j1", name, "demo"},
                              [] { ptrace(PTRACE_TRACEME, 0, nullptr, nullptr); });
        for (int stop = 0; stop < 2 * call; ++stop) {
            siginfo_t info{};
            waitid(P_PID, process.id(), &info, WEXITED | WSTOPPED | WNOWAIT);
            if (info.si_code != CLD_TRAPPED) {
                return false;
            }
            ptrace(PTRACE_SYSCALL, process.id(), nullptr, nullptr);
        }
        return true;
    }

    /// Each file that is there must be whole: as it was, or as it should become.
    void expect_whole(const Files& before, const Files& after) const {
        for (const auto& [name, content] : results()) {
            const auto is = [&, &name = name, &content = content](const Files& files) {
                return files.contains(name) && files.at(name) == content;
            };
            EXPECT_TRUE(is(before) || is(after) || name.find(".n64asset-tmp") != std::string::npos) << name;
        }
    }
};

} // namespace

TEST_F(Faults, KilledInTheFirstRun) {
    if (sanitized) {
        GTEST_SKIP() << "sanitizers make system calls of their own";
    }
    run_all();
    const Files good = results();
    for (const std::string name : {"extract", "build"}) {
        for (int call = 40;; call += 23) {
            remove(name == "extract" ? "extracted" : "build");
            const bool killed = kill_at(name, call);
            expect_whole({}, good);
            run_all();
            ASSERT_EQ(results(), good) << name << " killed at call " << call;
            if (!killed) {
                break;
            }
        }
    }
}

TEST_F(Faults, KilledWhileOverridesAreBuiltThatAreThenDeleted) {
    if (sanitized) {
        GTEST_SKIP() << "sanitizers make system calls of their own";
    }
    run_all();
    const Files plain = results();
    for (const std::string name : {"build", "rom"}) {
        const auto mod = [&] {
            save("assets/" + nose, noise(32, 32, 1));
            save(name == "build" ? "assets/objects/new/gNewTex.ci4.png" : "assets/" + hair, noise(32, 32, 2));
        };
        mod();
        ok(name);
        const Files modded = results();
        bool killed = true;
        for (int call = 150; killed; call += 3) {
            remove("assets/objects");
            ok(name);
            ASSERT_EQ(results(), plain) << name << " killed before call " << call;
            mod();
            killed = kill_at(name, call);
            expect_whole(plain, modded);
        }
        remove("assets/objects");
        ok(name);
    }
}

TEST_F(Faults, AFullDisk) {
    // Past this limit a write stops part-way, as on a full disk.
    const auto little_room = [] {
        std::signal(SIGXFSZ, SIG_IGN);
        limit(RLIMIT_FSIZE, 1500);
    };
    const auto fails_to_write = [&](const char* name) {
        const Outcome outcome = run(*this, {"n64asset", name, "demo"}, little_room);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("cannot write"));
    };
    for (const char* name : {"extract", "build", "rom"}) {
        const Files before = results();
        fails_to_write(name);
        EXPECT_EQ(results(), before);
        ok(name);
    }
    const Files good = results();
    save("assets/" + hair, noise(32, 32, 1));
    fails_to_write("build");
    fails_to_write("rom");
    EXPECT_EQ(results(), good);
    ok("build");
    EXPECT_EQ(array(in(built, "objects/gameplay_keep/gLinkHairTex.rgba16.inc.c")), rgba16_of(noise(32, 32, 1)));
}

TEST_F(Faults, AReadOnlyFolder) {
    run_all();
    const Files good = results();
    save("assets/" + hair, noise(32, 32, 1));
    remove(in(extracted, nose));
    run(*this, {"cp", N64ASSET_BINARY_DIR "/bin/n64asset", "program"});
    run(*this, {"chmod", "-R", "a+rX,a-w", "."});
    for (const char* name : {"extract", "build", "rom"}) {
        // Root may write anywhere, so it becomes nobody; for other users this changes nothing.
        const Outcome outcome = run(*this, {"./program", name, "demo"}, [] { std::ignore = setuid(65534); });
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("make its folder writable"));
    }
    run(*this, {"chmod", "-R", "u+w", "."});
    remove("assets/objects");
    run_all();
    EXPECT_EQ(results(), good);
}

TEST_F(Faults, DamagedOrMissingState) {
    run_all();
    const Files good = results();
    std::mt19937 random(3);
    for (const std::string& name : files()) {
        for (int damage = 0; name.find(".n64asset/") != std::string::npos && damage < 3; ++damage) {
            save("assets/" + nose, noise(32, 32, 1));
            run_all();
            remove("assets/objects");
            Bytes state = read(name);
            state[random() % state.size()] ^= 1;
            state.resize(damage == 1 ? random() % state.size() : state.size());
            damage == 2 ? remove(name) : write(name, state);
            run_all();
            EXPECT_EQ(results(), good) << name;
        }
    }
}

TEST_F(Faults, ThreeRunsAtOnce) {
    save("assets/" + nose, noise(32, 32, 1));
    run_all();
    const Files good = results();
    remove("build");
    remove("extracted");
    for (const auto& names :
         {std::array{"extract", "rom", "extract"}, {"build", "build", "build"}, {"extract", "build", "rom"}}) {
        std::array<Process, 3> runs{Process(*this, {"n64asset", names[0], "demo"}),
                                    Process(*this, {"n64asset", names[1], "demo"}),
                                    Process(*this, {"n64asset", names[2], "demo"})};
        for (Process& process : runs) {
            const Outcome outcome = process.wait();
            EXPECT_EQ(outcome.status, 0);
            EXPECT_EQ(outcome.err.find("error"), std::string::npos);
        }
    }
    EXPECT_EQ(results(), good);
}

TEST_F(Faults, APictureSavedDuringBuilds) {
    run_all();
    const std::array pictures{noise(32, 32, 1), noise(32, 32, 2)};
    const std::array files{libpng_encode(pictures[0]), libpng_encode(pictures[1])};
    for (std::size_t round = 0; round < 10; ++round) {
        Process build(*this, {"n64asset", "build", "demo"});
        for (std::size_t saves = 0; saves <= 4 * round; ++saves) {
            write("assets/" + hair, files[(saves + round) % 2]);
        }
        const Outcome outcome = build.wait();
        EXPECT_TRUE(outcome.status == 0 || outcome.err.find("gLinkHairTex.rgba16.png: error") != std::string::npos);
        ok("build");
        EXPECT_EQ(array(in(built, "objects/gameplay_keep/gLinkHairTex.rgba16.inc.c")), rgba16_of(pictures[round % 2]));
    }
}

TEST_F(Faults, InputPastALimitIsRefusedWithLittleMemoryAndTime) {
    const auto refused = [&](const std::vector<std::string>& words, const char* cause) {
        const Outcome outcome = run(*this, words, [] {
            limit(RLIMIT_CPU, 10);
            limit(RLIMIT_DATA, sanitized ? RLIM_INFINITY : 128 << 20);
        });
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    };
    const auto inflate = [&](const std::string& name, std::size_t size) {
        write(name, "");
        std::filesystem::resize_file(path(name), size);
    };
    ok("extract");

    inflate("assets/gHuge.i4.png", std::size_t{2} << 30);
    refused({"n64asset", "build", "demo"}, "the limit is");
    remove("assets/gHuge.i4.png");

    write("assets/recipes.yml", std::string(100'000, '['));
    refused({"n64asset", "build", "demo"}, "limit");
    inflate("assets/recipes.yml", 500 << 20);
    refused({"n64asset", "build", "demo"}, "the limit is");

    write("bomb.yaz0", std::string_view("Yaz0\xFF\xFF\xFF\xFF\0\0\0\0\0\0\0\0\xFF", 17));
    refused({"n64asset", "decompress", "bomb.yaz0", "out"}, "bomb.yaz0: error");

    std::string nested;
    for (int depth = 0; depth < 200'000; ++depth) {
        nested += "<Root>";
    }
    write("assets/xml/objects/object_cow.xml", nested);
    refused({"n64asset", "extract", "demo"}, "object_cow.xml");
    inflate("assets/xml/objects/object_cow.xml", 500 << 20);
    refused({"n64asset", "extract", "demo"}, "the limit is");

    inflate(baserom, 300 << 20);
    refused({"n64asset", "extract", "demo"}, "the limit is");
}
