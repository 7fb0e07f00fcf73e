#include <filesystem>

#include "commands.hpp"
#include "pipeline/console.hpp"

namespace n64asset {
namespace {

namespace fs = std::filesystem;
using namespace pipeline;

void run_init(const Arguments& arguments, Report& /*report*/) {
    const std::string& folder = arguments.text("DIR");
    if (!list_folder(folder).empty()) {
        throw Failure(folder, "not empty; name a new or empty folder");
    }
    const fs::path demo = (fs::canonical("/proc/self/exe").parent_path() / N64ASSET_DEMO_FROM_BIN).lexically_normal();
    if (!fs::is_directory(demo)) {
        throw Failure(demo, "the demo project is missing; install n64asset again");
    }
    std::vector<NewFile> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(demo)) {
        if (entry.is_regular_file()) {
            files.push_back(
                {join_path(folder, entry.path().lexically_relative(demo).string()), read_file(entry.path())});
        }
    }
    write_files(files);
    say(folder + ": the demo project; next, run 'n64asset extract demo' there");
}

} // namespace

Command init_command() {
    return {"init",
            "Lay out the demo game as a project, to try everything on",
            {{"DIR", "", "A new or empty folder"}},
            {{"init farm", "Make a project whose VERSION is demo"}},
            run_init};
}

} // namespace n64asset
