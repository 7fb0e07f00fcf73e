// How recipes, `extract --only` and `override` pick textures.
#pragma once

#include "pipeline/job.hpp"

namespace pipeline {

/// A shell pattern whose * crosses slashes. It is tried on the name and on the file name, and if it holds a slash, on
/// each of them after the folder. The path of a folder matches what lies in it.
class Glob {
public:
    explicit Glob(std::string_view pattern);

    /// `path` counts from assets/; `name` is the texture's or the TLUT's.
    bool matches(std::string_view path, std::string_view name) const;

    /// Whether it matches the member or its shared TLUT.
    bool matches(const Member& member) const;

    /// "; did you mean NAME?", for a pattern that matches none of the jobs.
    std::string suggestion(const std::vector<Job>& jobs) const;

    const std::string& pattern() const { return pattern_; }

private:
    bool matches(std::string_view text) const;

    std::string pattern_;
    std::size_t literal_length_; ///< Of the part before the first wildcard.
    bool has_slash_;
};

} // namespace pipeline
