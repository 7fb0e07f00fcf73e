#include "pipeline/project.hpp"

namespace pipeline {

Project::Project(std::string root, std::string version, unsigned threads)
    : root_(root == "." ? "" : std::move(root)), version_(std::move(version)), threads_(on_threads(threads)) {
    if (version_.empty() || version_.starts_with('.') || version_.find('/') != std::string::npos) {
        throw Failure(version_, "not a version; give the name of a folder in baseroms/, such as ntsc-1.0");
    }
    if (!Folder(root_).exists()) {
        throw Failure(root_, "no such project folder");
    }
}

std::string Project::path(std::string_view below) const {
    return join_path(root_, below);
}

std::string Project::baseroms(std::string_view below) const {
    return join_path(path("baseroms/" + version_), below);
}

std::string Project::extracted(std::string_view below) const {
    return join_path(path("extracted/" + version_), below);
}

std::string Project::build(std::string_view below) const {
    return join_path(path("build/" + version_), below);
}

std::string Project::assets(std::string_view below) const {
    return join_path(path("assets"), below);
}

void Project::require_sources() const {
    const auto exists = [](const std::string& folder) { return Folder(folder).exists(); };
    if (!exists(extracted()) && (!exists(assets()) || exists(path("baseroms")) || exists(path("extracted")))) {
        throw Failure(extracted(), "no such folder; run 'n64asset extract " + version_ + "' first");
    }
}

Folder Project::lock_extracted(bool to_read) const {
    // The folder of the baserom is there whenever an extraction can run, even before the first one.
    Folder folder(baseroms());
    folder.lock(to_read);
    return folder;
}

Folder Project::lock_build() const {
    make_folders(build());
    Folder folder(build());
    folder.lock();
    return folder;
}

} // namespace pipeline
