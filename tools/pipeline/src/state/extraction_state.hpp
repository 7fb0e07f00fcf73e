// What an extraction leaves in extracted/VERSION/.n64asset: the catalogue, and which files are ours.
#pragma once

#include "catalog/catalog.hpp"
#include "pipeline/files.hpp"
#include "pipeline/project.hpp"

namespace pipeline {

/// A file that the catalogue was made from, or that was looked for in vain.
struct SurveyInput {
    std::string path; ///< From the project folder.
    bool found = false;
    Stamp stamp;
};

struct Survey {
    std::uint64_t program = 0;
    bool verified = false;           ///< Whether the ROM was checked against the md5 files.
    std::vector<SurveyInput> inputs; ///< The ROM first.
    catalog::Catalog catalog;
};

struct ExtractedFile {
    std::string path;           ///< From extracted/VERSION.
    Stamp stamp;                ///< When it was last compared with the ROM.
    std::uint64_t our_hash = 0; ///< Of what we wrote there; 0 if we never did.
    bool edited = false;        ///< Whether it differed from the ROM then.
};

/// A TLUT with users in more than one folder.
struct WideTlut {
    std::string name;
    std::vector<std::string> folders; ///< Sorted.
};

// Each gives nothing if the state is missing or damaged. They lie in separate files because a build that has nothing
// to do needs only the last, and so that a new layout for the catalogue does not forget which files are ours.
std::optional<Survey> load_survey(const Project& project);
std::vector<ExtractedFile> load_extracted_files(const Project& project);
std::vector<WideTlut> load_wide_tluts(const Project& project);

std::vector<WideTlut> wide_tluts_of(const catalog::Catalog& catalog);

/// Saves the wide TLUTs too.
void save_survey(const Project& project, const Survey& survey);
void save_extracted_files(const Project& project, const std::vector<ExtractedFile>& files);

/// Reads a saved survey, and refuses one whose parts do not fit together.
std::optional<Survey> parse_survey(ByteView bytes);

/// The entry that is extracted to `path`, which counts from assets/; or null.
const catalog::Entry* find_entry(const catalog::Catalog& catalog, std::string_view path);

} // namespace pipeline
