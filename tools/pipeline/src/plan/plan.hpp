// From a project's two trees and its recipes to jobs.
#pragma once

#include "plan/shadowing.hpp"

namespace pipeline {

enum class Purpose : std::uint8_t {
    build,  ///< New assets are welcome.
    review, ///< The same, but nothing is written.
    rom,    ///< Everything must replace something.
};

/// Holds a reader's lock on the extracted tree and, unless it is for a review, the lock on build/VERSION. They are
/// taken before the scan, so that of two runs the one that writes last has seen the later sources.
class Plan {
public:
    /// Reports what is wrong with single files, and plans the rest. Throws Failure if there is nothing to build from.
    Plan(const Project& project, Purpose purpose, Report& report);
    Plan(const Plan&) = delete;
    Plan& operator=(const Plan&) = delete;

    /// Ordered by folder, whatever the order on disk.
    const std::vector<Job>& jobs() const { return jobs_; }

    const Folder& build_folder() const { return build_folder_; }

private:
    Folder lock_;
    Roots roots_;
    Folder build_folder_;
    std::vector<Job> jobs_;
};

} // namespace pipeline
