// From overrides and recipes to a playable ROM and its patch.
#pragma once

#include <optional>

#include "pipeline/project.hpp"
#include "pipeline/report.hpp"

namespace pipeline {

struct RomSummary {
    std::string rom_path;
    std::string patch_path;
    std::size_t patch_size = 0;
    std::size_t changed_assets = 0; ///< TLUTs included.
    std::size_t changed_files = 0;  ///< Of the ROM.
    bool matches_baserom = false;
};

/// Brings the extracted tree up to date, and writes build/VERSION/VERSION.z64 and .bps. After an error it gives
/// nothing, and the last good pair stays. The baserom is not verified if this or the last extraction says so.
std::optional<RomSummary> build_rom(const Project& project, bool verify, Report& report);

} // namespace pipeline
