// The XML descriptors.
#pragma once

#include "resource.hpp"
#include "source.hpp"

namespace catalog {

/// Reads the regions and externals of `asset`, as far as they hold for `version`. Faulty elements are left out.
void parse_descriptor(std::string_view text, std::string_view version, Asset& asset, Findings& faults);

} // namespace catalog
