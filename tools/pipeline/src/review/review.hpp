// What the overrides, edits and recipes do to each asset, worked out in memory for `status` and `gallery`.
#pragma once

#include <unordered_map>

#include "baserom.hpp"
#include "originals.hpp"

namespace pipeline {

enum class ChangeKind : std::uint8_t { override, added, edited, recipe, sibling };

std::string_view name_of(ChangeKind kind);

/// Something that a modder should know, though it builds.
struct Remark {
    std::string code; ///< For programs, such as "soft-alpha".
    std::string text;
};

struct Change {
    const Job* job = nullptr;
    const Member* member = nullptr;
    ChangeKind kind = ChangeKind::override;
    bool failed = false;
    n64texconv::Size size;
    double error = 0; ///< Between source and result, as in Texture::error.
    std::vector<std::string> steps;
    std::vector<Remark> remarks;
    n64texconv::Palette palette;

    // With Detail::pictures:
    Bytes result_file;   ///< A PNG of what the console sees, or the JPEG of a background.
    Bytes original_file; ///< From the ROM, if the extracted file was edited.
};

enum class Detail : std::uint8_t { facts, pictures };

/// Writes nothing. Any thread may call it.
class Reviewer {
public:
    Reviewer(const Project& project, Detail detail, Report& report);

    /// The members of a job that differ from the ROM. Reports what would fail a build.
    std::vector<Change> changes_of(const Job& job);

    const catalog::Catalog& catalog() { return catalog_.get(); }

private:
    enum class Condition : std::uint8_t { pristine, edited, unknown };

    Condition condition_of(const Source& extracted);
    void describe(Change& change, const MemberFiles& files, const n64texconv::Converted& result, std::size_t index);

    /// The baserom and an extracted file's entry in it, or nulls.
    std::pair<Baserom*, const catalog::Entry*> in_rom(const Source& extracted);

    const Project& project_;
    Detail detail_;
    Report& report_;
    SavedCatalog catalog_;
    std::unordered_map<std::string, ExtractedFile> extracted_;
    std::once_flag rom_sought_;
    std::optional<Baserom> baserom_;
};

} // namespace pipeline
