// Which file in assets/ replaces which extracted one.
#pragma once

#include "pipeline/job.hpp"
#include "plan/scan.hpp"

namespace pipeline {

/// The folders right below assets/ that hold no textures.
inline constexpr std::array<std::string_view, 4> not_textures{"xml", "recipes", "audio", "text"};

struct Asset {
    n64texconv::FileKind kind = n64texconv::FileKind::picture;
    Member member;
    bool lacks_format = false; ///< A picture with a bare name.
    bool broken = false;
};

/// The assets of one folder, from both trees.
struct AssetFolder {
    std::string path;
    std::vector<Asset> assets; ///< Ordered by extracted file, then the new ones.

    /// The files in assets/ that replace nothing. Those that are built all the same are in `assets` too.
    std::vector<Asset> strays;
};

/// The two trees of sources.
struct Roots {
    Folder extracted;
    Folder overrides;
};

/// Lists both trees and lays one over the other. The folders are sorted by path.
std::vector<AssetFolder> find_assets(const Roots& roots, const n64rom::ForEach& for_each, Report& report);

/// Says of each stray why it replaces nothing, and which name was perhaps meant. With `must_replace`, as for a ROM,
/// all but the ones that look unrelated are errors.
void explain_strays(const std::vector<AssetFolder>& folders, const Roots& roots, bool must_replace,
                    const n64rom::ForEach& for_each, Report& report);

} // namespace pipeline
