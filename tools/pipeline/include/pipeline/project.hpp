// A project folder and one version of the game in it.
#pragma once

#include <string>

#include "n64rom/base.hpp"
#include "pipeline/files.hpp"

namespace pipeline {

/// A ForEach on `threads` threads, or on one for each core if that is 0. Each thread works through a run of
/// neighbouring items, so that they seldom wait for the same folder.
n64rom::ForEach on_threads(unsigned threads);

class Project {
public:
    /// `root` may be empty for the current folder. Throws Failure if there is no such folder, or if `version` is not a
    /// plain name.
    Project(std::string root, std::string version, unsigned threads = 0);

    const std::string& root() const { return root_; }
    const std::string& version() const { return version_; }
    const n64rom::ForEach& threads() const { return threads_; }

    // Paths, as they count from the current folder.
    std::string path(std::string_view below = {}) const;
    std::string baseroms(std::string_view below = {}) const;  ///< baseroms/VERSION
    std::string extracted(std::string_view below = {}) const; ///< extracted/VERSION
    std::string build(std::string_view below = {}) const;     ///< build/VERSION
    std::string assets(std::string_view below = {}) const;

    /// Throws Failure if the version has not been extracted. A project with nothing but assets/ needs no extraction.
    void require_sources() const;

    // Locks, which last as long as the result and wait for other processes. Take them in this order.
    Folder lock_extracted(bool to_read) const;
    Folder lock_build() const; ///< Makes build/VERSION, and gives that folder.

private:
    std::string root_;
    std::string version_;
    n64rom::ForEach threads_;
};

} // namespace pipeline
