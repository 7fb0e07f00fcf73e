#include <algorithm>
#include <set>

#include "pipeline/modding.hpp"
#include "plan/glob.hpp"
#include "plan/plan.hpp"

namespace pipeline {

std::vector<std::string> make_overrides(const Project& project, const std::vector<std::string>& globs,
                                        bool whole_groups, Report& report) {
    Report of_other_files; // They are for `status` to report.
    const Plan plan(project, Purpose::review, of_other_files);

    std::set<const Member*> chosen;
    for (const std::string& pattern : globs) {
        const Glob glob(pattern);
        bool any = false;
        for (const Job& job : plan.jobs()) {
            const auto matches = [&](const Member& member) { return !member.is_new && glob.matches(member); };
            const bool whole = whole_groups && std::any_of(job.members.begin(), job.members.end(), matches);
            for (const Member& member : job.members) {
                if (matches(member) || (whole && !member.is_new)) {
                    chosen.insert(&member);
                    any = true;
                }
            }
        }
        if (!any) {
            report.error(pattern, "no extracted asset has this name" + glob.suggestion(plan.jobs()));
        }
    }
    std::vector<std::string> made;
    if (report.errors() > 0) {
        return made;
    }

    const Folder here;
    for (const Member* member : chosen) {
        const std::string path = project.assets(member->namesake().path);
        if (member->replaced || here.stamp(path)) {
            report.warn(member->replaced ? member->source.shown() : path, "kept: this override exists already");
            continue;
        }
        const Bytes bytes = member->source.root->read(member->source.path).bytes;
        here.create(path, std::array{ByteView(bytes)}, path);
        made.push_back(path);
    }
    std::sort(made.begin(), made.end());
    return made;
}

} // namespace pipeline
