// Listing a tree of sources.
#pragma once

#include "pipeline/files.hpp"
#include "pipeline/project.hpp"

namespace pipeline {

inline constexpr std::size_t max_folders = 100'000;

struct Listing {
    std::string folder;             ///< From the root of the tree; empty for the root itself.
    std::vector<FolderEntry> files; ///< Sorted by name.
};

/// Lists `root` and the folders below it, but for hidden ones and the `skipped` ones right below it, sorted by
/// folder. Links are followed; one that leads back to a folder above it gets a warning. Throws Failure.
std::vector<Listing> scan(const std::string& root, std::span<const std::string_view> skipped,
                          const n64rom::ForEach& for_each, Report& report);

} // namespace pipeline
