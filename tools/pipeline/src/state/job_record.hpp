// What a job read and wrote when it last ran, and whether that still holds.
#pragma once

#include "pipeline/job.hpp"
#include "state/archive.hpp"

namespace pipeline {

struct SourceRecord {
    std::string_view path;
    bool is_override = false;
    Stamp stamp;
    std::uint64_t hash = 0;
};

struct OutputRecord {
    std::string_view path;
    Stamp stamp;
};

/// What decides a job's outputs, apart from its files.
struct Circumstances {
    std::uint64_t program = 0;
    std::uint64_t recipes = 0;
    bool with_bin = false;
};

struct JobRecord {
    Circumstances circumstances;
    std::vector<SourceRecord> sources;
    std::vector<OutputRecord> outputs;
};

void fields(auto& archive, SourceRecord& source) {
    archive(source.path, source.is_override, source.stamp, source.hash);
}

void fields(auto& archive, OutputRecord& output) {
    archive(output.path, output.stamp);
}

void fields(auto& archive, JobRecord& record) {
    Circumstances& c = record.circumstances;
    archive(c.program, c.recipes, c.with_bin, record.sources, record.outputs);
}

/// The same from one build to the next, also when a group gains or loses members.
std::uint64_t identity_of(const Job& job);

/// Covers the steps that act on the job, and their files.
std::uint64_t recipes_hash(const Job& job);

/// The sources for a new record. They point into `job`.
std::vector<SourceRecord> record_sources(const Job& job, std::span<const MemberFiles> files);

struct Verdict {
    std::string reason;     ///< Why the job must run; empty if it need not.
    bool restamped = false; ///< Whether the record took new stamps for sources that were touched but not changed.
};

Verdict judge(const Job& job, const Circumstances& now, const Folder& outputs, JobRecord& record);

} // namespace pipeline
