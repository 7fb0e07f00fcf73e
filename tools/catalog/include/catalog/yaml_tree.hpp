// A YAML document as a tree. libyaml reads a version's config in a fraction of yaml-cpp's time.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

namespace catalog {

struct YamlNode {
    enum class Kind : std::uint8_t { scalar, list, map };

    Kind kind = Kind::scalar;
    std::size_t line = 1;
    std::string text;
    std::vector<const YamlNode*> children; ///< In a map, each key and then its value.
};

/// The nodes of the one document in `text`, the root first. An alias is a second pointer to its node, never a copy.
/// Throws Error.
std::deque<YamlNode> parse_yaml(const std::string& text, const std::string& path);

} // namespace catalog
