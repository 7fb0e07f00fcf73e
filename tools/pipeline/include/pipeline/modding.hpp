// The modder's loop: find, replace, see.
#pragma once

#include "pipeline/project.hpp"
#include "pipeline/report.hpp"

namespace pipeline {

/// Writes build/VERSION/gallery/index.html, and gives its path.
std::string write_gallery(const Project& project, Report& report);

/// Copies the extracted files that match the globs to assets/, with `whole_groups` also those that share their TLUTs,
/// and gives the new paths. It overwrites nothing, and copies nothing if a glob matches nothing.
std::vector<std::string> make_overrides(const Project& project, const std::vector<std::string>& globs,
                                        bool whole_groups, Report& report);

/// What each override, edit and recipe does, as lines for people or as one line of JSON. What would fail a build is
/// reported as an error. Nothing is written.
std::vector<std::string> status(const Project& project, bool json, Report& report);

/// Calls `rebuild` at once, and again whenever a source has been saved. It ends only by throwing.
[[noreturn]] void watch(const Project& project, const std::function<void()>& rebuild);

} // namespace pipeline
