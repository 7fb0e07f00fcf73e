// The regular expressions of <Version Pattern="...">.
#pragma once

#include <optional>
#include <string_view>

namespace catalog {

/// Whether all of `text` matches `pattern`, or nothing if the pattern is faulty, past limits::pattern_length, or not
/// in the part of Python's syntax that docs/descriptors.md lists. `text` is within limits::version_length.
///
/// The time is linear in the pattern. std::regex backtracks, so a short pattern can keep it busy for years.
std::optional<bool> matches_pattern(std::string_view pattern, std::string_view text);

} // namespace catalog
