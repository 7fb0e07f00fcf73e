#include "state/extraction_state.hpp"

#include <algorithm>
#include <set>

#include "state/archive.hpp"
#include "state/state_file.hpp"

namespace pipeline {

void fields(auto& archive, catalog::Place& place) {
    archive(place.file, place.offset, place.size);
}

void fields(auto& archive, catalog::Tlut& tlut) {
    archive(tlut.name, tlut.place, tlut.users, tlut.has_unknown_users, tlut.overrun);
}

void fields(auto& archive, catalog::Entry& entry) {
    archive(entry.folder, entry.file_name, entry.kind, entry.place, entry.encoding.format,
            entry.encoding.palette_format, entry.encoding.split, entry.width, entry.height, entry.tlut);
}

void fields(auto& archive, catalog::Finding& finding) {
    archive(finding.where, finding.message);
}

void fields(auto& archive, SurveyInput& input) {
    archive(input.path, input.found, input.stamp);
}

void fields(auto& archive, Survey& survey) {
    catalog::Catalog& c = survey.catalog;
    archive(survey.program, survey.verified, survey.inputs, c.dmadata_start, c.files, c.entries, c.tluts, c.warnings,
            c.unresolved);
}

void fields(auto& archive, ExtractedFile& file) {
    archive(file.path, file.stamp, file.our_hash, file.edited);
}

void fields(auto& archive, WideTlut& tlut) {
    archive(tlut.name, tlut.folders);
}

namespace {

StateFile survey_file(const Project& project) {
    return {project.extracted(".n64asset/catalog"), "catalog 1"};
}

StateFile files_file(const Project& project) {
    return {project.extracted(".n64asset/files"), "files 1"};
}

StateFile wide_tluts_file(const Project& project) {
    return {project.extracted(".n64asset/wide-tluts"), "wide-tluts 1"};
}

bool fits_together(const catalog::Catalog& catalog) {
    const auto entry_fits = [&](const catalog::Entry& entry) {
        return entry.place.file < catalog.files.size() && entry.tlut < std::ssize(catalog.tluts) &&
               static_cast<std::size_t>(entry.encoding.format) < n64texconv::format_names.size();
    };
    const auto tlut_fits = [&](const catalog::Tlut& tlut) {
        return tlut.place.file < catalog.files.size() &&
               std::all_of(tlut.users.begin(), tlut.users.end(),
                           [&](auto user) { return user < catalog.entries.size(); });
    };
    return std::all_of(catalog.entries.begin(), catalog.entries.end(), entry_fits) &&
           std::all_of(catalog.tluts.begin(), catalog.tluts.end(), tlut_fits);
}

} // namespace

std::optional<Survey> parse_survey(ByteView bytes) {
    Survey survey;
    const bool sound = unarchive(bytes, survey) && !survey.inputs.empty() && fits_together(survey.catalog);
    return sound ? std::optional(std::move(survey)) : std::nullopt;
}

std::optional<Survey> load_survey(const Project& project) {
    return parse_survey(survey_file(project).load());
}

std::vector<ExtractedFile> load_extracted_files(const Project& project) {
    std::vector<ExtractedFile> files;
    return unarchive(files_file(project).load(), files) ? std::move(files) : std::vector<ExtractedFile>{};
}

std::vector<WideTlut> load_wide_tluts(const Project& project) {
    std::vector<WideTlut> tluts;
    if (unarchive(wide_tluts_file(project).load(), tluts)) {
        return tluts;
    }
    const auto survey = load_survey(project);
    return survey ? wide_tluts_of(survey->catalog) : std::vector<WideTlut>{};
}

std::vector<WideTlut> wide_tluts_of(const catalog::Catalog& catalog) {
    std::vector<WideTlut> wide;
    for (const catalog::Tlut& tlut : catalog.tluts) {
        std::set<std::string_view> folders;
        for (const std::uint32_t user : tlut.users) {
            folders.insert(catalog.entries[user].folder);
        }
        if (folders.size() > 1) {
            wide.push_back({tlut.name, {folders.begin(), folders.end()}});
        }
    }
    return wide;
}

void save_survey(const Project& project, const Survey& survey) {
    wide_tluts_file(project).save(archive(wide_tluts_of(survey.catalog)));
    survey_file(project).save(archive(survey));
}

void save_extracted_files(const Project& project, const std::vector<ExtractedFile>& files) {
    files_file(project).save(archive(files));
}

const catalog::Entry* find_entry(const catalog::Catalog& catalog, std::string_view path) {
    const auto key = [](const catalog::Entry& entry) {
        return std::pair<std::string_view, std::string_view>(entry.folder, entry.file_name);
    };
    const std::pair wanted(folder_of(path), file_name_of(path));
    const auto found = std::partition_point(catalog.entries.begin(), catalog.entries.end(),
                                            [&](const catalog::Entry& entry) { return key(entry) < wanted; });
    return found != catalog.entries.end() && key(*found) == wanted ? &*found : nullptr;
}

} // namespace pipeline
