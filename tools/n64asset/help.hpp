// The commands' description, laid out for people and for shells.
#pragma once

#include "commands.hpp"

namespace n64asset {

inline constexpr std::string_view tagline = "extract, convert and replace the textures of N64 games";

/// For `n64asset --help`.
std::string general_help(const std::vector<Command>& commands);

/// For `n64asset COMMAND --help`.
std::string command_help(const Command& command);

/// "build VERSION [options]".
std::string synopsis(const Command& command);

/// "--only GLOB".
std::string spelling(const Parameter& parameter);

} // namespace n64asset
