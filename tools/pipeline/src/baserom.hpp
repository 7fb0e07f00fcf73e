// The ROM in baseroms/VERSION, and the catalogue of what it holds.
#pragma once

#include <mutex>

#include "catalog/game.hpp"
#include "state/extraction_state.hpp"

namespace pipeline {

/// Whether to check the ROM against the md5 files.
enum class Verification : std::uint8_t { yes, no, as_before };

class Baserom {
public:
    /// Finds the ROM and takes the catalogue that was saved for it, unless the ROM, the config or a descriptor has
    /// changed or `afresh` is set; then it makes a new one. Throws Failure or catalog::Error.
    Baserom(const Project& project, Verification verification, bool afresh = false);

    /// Whether the catalogue is a new one.
    bool is_fresh() const { return fresh_; }
    const Survey& survey() const { return survey_; }
    const catalog::Catalog& catalog() const { return survey_.catalog; }
    std::string path() const { return root_.path_of(name_); }

    /// The ROM is read when one of these is first called, from any thread. It is big-endian, whatever the file is.
    ByteView bytes();
    const catalog::RomFiles& files();

private:
    bool is_current(const Survey& survey) const;
    void take_survey(const Project& project, bool verify);

    Folder root_;
    std::string name_; ///< From the project folder.
    Survey survey_;
    bool fresh_ = false;
    std::mutex loading_;
    std::optional<MappedFile> file_;
    Bytes reordered_;
    ByteView bytes_;
    std::optional<catalog::RomFiles> files_;
};

} // namespace pipeline
