// The unit of work: one file, or one group of pictures that share a TLUT.
#pragma once

#include <memory>

#include "n64texconv/convert.hpp"
#include "n64texconv/name.hpp"
#include "pipeline/files.hpp"

namespace pipeline {

/// A file to convert.
struct Source {
    const Folder* root = nullptr;
    std::string path; ///< From `root`.

    std::string shown() const { return root->path_of(path); }
    bool operator==(const Source&) const = default;
};

/// The steps that the recipes give a texture or a TLUT.
struct Treatment {
    n64texconv::Steps steps;
    std::uint64_t hash = 0;                ///< Of their values and their files' contents.
    std::vector<std::string> descriptions; ///< Such as "grade: dusk.png".
};

struct Member {
    Source source;
    std::optional<Source> replaced; ///< The extracted file that `source` shadows.
    bool is_new = false;            ///< Whether it is in assets/ and shadows nothing.
    n64texconv::TextureName name;   ///< Only `name.name` counts for a background or a blob.
    std::shared_ptr<const Treatment> treatment;

    bool is_override() const { return is_new || replaced; }

    /// The file whose name and folder the output takes.
    const Source& namesake() const { return replaced ? *replaced : source; }
};

struct Job {
    n64texconv::FileKind kind = n64texconv::FileKind::picture;
    std::vector<Member> members;
    std::shared_ptr<const Treatment> tlut_treatment;
    bool broken = false; ///< It cannot run, and the reason has been reported.

    n64texconv::Encoding encoding() const { return members.front().name.encoding; }
    bool has_tlut() const { return kind == n64texconv::FileKind::picture && is_indexed(encoding().format); }
};

/// Adds a member to a group. Reports one whose suffixes disagree with the others', and marks the job as broken.
void join_group(Job& job, Member member, Report& report);

/// What is known of the originals apart from their files. It overrules them.
struct Constraints {
    std::vector<std::optional<n64texconv::Size>> sizes; ///< Of each member, or empty.
    n64texconv::Palette palette;
    int max_colors = 0;
};

/// The bytes of a member's files.
struct MemberFiles {
    FileContent source;
    std::optional<FileContent> replaced;
};

/// Reads a job's files, and reports each that cannot be read.
std::optional<std::vector<MemberFiles>> read_job(const Job& job, Report& report);

/// Converts a job, and reports each member that is at fault. A background or a blob gives one Texture without a size.
std::optional<n64texconv::Converted> run_job(const Job& job, std::span<const MemberFiles> files,
                                             const Constraints& constraints, Report& report);

/// Notes the members of a group that changed although nobody replaced them.
void note_changed_siblings(const Job& job, const n64texconv::Converted& result, Report& report);

/// A job's format as people call it: "ci8", "ci4_ia16", "jpeg" or "blob".
std::string format_of(const Job& job);

/// The file name of a member's output, without ".inc.c".
std::string output_stem(const Job& job, const Member& member);

struct OutputOptions {
    bool with_bin = false;             ///< Add a raw .bin file beside each array.
    std::optional<std::string> folder; ///< Where all outputs go. Otherwise each goes to the path of its namesake.
};

/// The .inc.c files of a job. A TLUT goes to the folder of each of its users.
std::vector<NewFile> outputs_of(const Job& job, const n64texconv::Converted& result, const OutputOptions& options);

} // namespace pipeline
