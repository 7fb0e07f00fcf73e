// Listing a tree of sources.
#pragma once

#include <algorithm>

#include "pipeline/files.hpp"
#include "pipeline/project.hpp"

namespace pipeline {

inline constexpr std::size_t max_folders = 100'000;

/// Calls work(i) for each of `items`, starting with the one whose `weight` is greatest. One folder, the kanji font,
/// holds nearly half of a game's files; begun late, it would leave the other threads idle.
template <class Item, class Weight, class Work>
void each_heaviest_first(const n64rom::ForEach& for_each, const std::vector<Item>& items, Weight weight, Work work) {
    const auto lighter = [&](const Item& a, const Item& b) { return weight(a) < weight(b); };
    const std::size_t heaviest = std::max_element(items.begin(), items.end(), lighter) - items.begin();
    for_each(items.size(), [&](std::size_t i) { work((i + heaviest) % items.size()); });
}

struct Listing {
    std::string folder;             ///< From the root of the tree; empty for the root itself.
    std::vector<FolderEntry> files; ///< Sorted by name.
};

/// Lists `root` and the folders below it, but for hidden ones and the `skipped` ones right below it, sorted by
/// folder. Links are followed; one that leads back to a folder above it gets a warning. Throws Failure.
std::vector<Listing> scan(const std::string& root, std::span<const std::string_view> skipped,
                          const n64rom::ForEach& for_each, Report& report);

} // namespace pipeline
