#include "plan/plan.hpp"

#include <unordered_map>

#include "plan/recipes.hpp"
#include "state/extraction_state.hpp"
#include "support/text.hpp"

namespace pipeline {
namespace {

using namespace n64texconv;
using support::cat;

/// Moves the users of each TLUT that spans folders into the first of those, where they will form one group.
void gather(std::vector<AssetFolder>& folders, const std::vector<WideTlut>& tluts) {
    for (const WideTlut& tlut : tluts) {
        AssetFolder* home = nullptr;
        for (const std::string& path : tlut.folders) {
            const auto folder = std::partition_point(folders.begin(), folders.end(),
                                                     [&](const AssetFolder& other) { return other.path < path; });
            if (folder == folders.end() || folder->path != path) {
                continue;
            }
            if (home == nullptr) {
                home = &*folder;
                continue;
            }
            std::vector<Asset>& assets = folder->assets;
            const auto users = std::stable_partition(assets.begin(), assets.end(),
                                                     [&](const Asset& a) { return a.member.name.tlut != tlut.name; });
            std::move(users, assets.end(), std::back_inserter(home->assets));
            assets.erase(users, assets.end());
        }
    }
}

std::vector<Job> group(std::vector<Asset> assets, Report& report) {
    std::vector<Job> jobs;
    jobs.reserve(assets.size());
    std::unordered_map<std::string, std::size_t> by_tlut;
    for (Asset& asset : assets) {
        const std::string& tlut = asset.member.name.tlut;
        const std::size_t index = tlut.empty() ? jobs.size() : by_tlut.try_emplace(tlut, jobs.size()).first->second;
        Job& job = index < jobs.size() ? jobs[index] : jobs.emplace_back(Job{asset.kind});
        job.broken |= asset.broken;
        join_group(job, std::move(asset.member), report);
    }
    return jobs;
}

/// Stops jobs whose outputs would overwrite each other, as gTex.ci4.png and gTex.ci8.png would with their TLUTs.
void refuse_collisions(std::vector<Job>& jobs, Report& report) {
    struct Claim {
        Job* job;
        const Member* member;
    };
    std::unordered_map<std::string, Claim> claims(jobs.size());
    for (Job& job : jobs) {
        for (const Member& member : job.members) {
            const auto claim = [&](std::string stem, bool shared) {
                const auto [found, fresh] = claims.try_emplace(std::move(stem), Claim{&job, &member});
                if (!fresh && !(shared && found->second.job == &job)) {
                    report.error(member.source.shown(),
                                 cat("both it and ", found->second.member->source.shown(), " would be built to ",
                                     file_name_of(found->first), ".inc.c; rename or remove one"));
                    job.broken = found->second.job->broken = true;
                }
            };
            const std::string_view folder = folder_of(member.namesake().path);
            claim(join_path(folder, output_stem(job, member)), false);
            if (job.has_tlut()) {
                claim(join_path(folder, tlut_stem(member.name)), true);
            }
        }
    }
}

} // namespace

Plan::Plan(const Project& project, Purpose purpose, Report& report)
    : lock_(project.lock_extracted(true)), roots_{Folder(project.extracted("assets")), Folder(project.assets())} {
    project.require_sources();
    if (purpose != Purpose::review) {
        build_folder_ = project.lock_build();
    }
    std::vector<AssetFolder> folders = find_assets(roots_, project.threads(), report);
    explain_strays(folders, roots_, purpose == Purpose::rom, project.threads(), report);
    gather(folders, load_wide_tluts(project));

    std::vector<std::vector<Job>> by_folder(folders.size());
    project.threads()(folders.size(), [&](std::size_t i) {
        by_folder[i] = group(std::move(folders[i].assets), report);
        refuse_collisions(by_folder[i], report);
    });
    std::size_t count = 0;
    for (const std::vector<Job>& jobs : by_folder) {
        count += jobs.size();
    }
    jobs_.reserve(count);
    for (std::vector<Job>& jobs : by_folder) {
        std::move(jobs.begin(), jobs.end(), std::back_inserter(jobs_));
    }
    apply_recipes(project, jobs_, report);
}

} // namespace pipeline
