// The descriptors of a version, checked against its ROM and linked to each other.
#pragma once

#include "config.hpp"
#include "resource.hpp"

namespace catalog {

/// Its parts point at each other, so it must not be copied.
struct Project {
    std::vector<Asset> assets;
    std::vector<Group> groups;
};

struct ProjectInput {
    const std::string& version;
    const std::string& rom_path;
    const Config& config;
    const std::vector<RomFileRow>& rows;
    const RomFiles& files;
    const ReadFile& read;
};

/// Every region of the result has its bytes, and every CI texture its TLUT. Throws Error with all faults.
Project load_project(const ProjectInput& input, const n64rom::ForEach& for_each);

} // namespace catalog
