// Extraction, for the commands that build on its result.
#pragma once

#include <set>

#include "baserom.hpp"
#include "pipeline/extract.hpp"

namespace pipeline {

struct Extraction {
    ExtractSummary summary;
    std::set<std::string, std::less<>> edited; ///< The assets that differ from the ROM, by path from assets/.
};

/// Brings extracted/VERSION up to date with `baserom`. It takes the writer's lock on that tree.
Extraction extract_from(Baserom& baserom, const Project& project, const ExtractOptions& options, Report& report);

/// Whether a file with the name of `entry` builds to the ROM's bytes, however it was encoded.
bool matches_rom(ByteView file, const catalog::Entry& entry, Baserom& baserom);

} // namespace pipeline
