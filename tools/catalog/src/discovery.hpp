// The walk from what the descriptors declare to the pictures that they leave out.
#pragma once

#include "pointer.hpp"

namespace catalog {

/// Adds textures, TLUTs and backgrounds to the group's regions. Its time is linear in their size, whatever they hold.
void discover(const Group& group, Report& report);

} // namespace catalog
