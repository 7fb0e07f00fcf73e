// What lies where in a ROM.
#pragma once

#include <optional>
#include <string>

#include "n64rom/base.hpp"
#include "n64texconv/name.hpp"

namespace catalog {

using n64rom::Bytes;
using n64rom::ByteView;

/// A range in one of the ROM's files, once decompressed. It always lies inside that file.
struct Place {
    std::uint32_t file = 0; ///< The row in dmadata.
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
};

/// Its users all have one Encoding. Where textures of several draw with the same bytes, each kind gets a Tlut of its
/// own, with the same place and with has_unknown_users set.
struct Tlut {
    std::string name;
    Place place;
    std::vector<std::uint32_t> users; ///< Positions in Catalog::entries, in whichever folder.

    /// Whether something that has no entry draws with it too, such as a texture behind an unresolved pointer.
    bool has_unknown_users = false;

    /// The entries that its users reach, if that is more than it has; otherwise 0.
    std::uint32_t overrun = 0;
};

/// Something that is extracted to a file.
struct Entry {
    std::string folder;    ///< Below assets/, such as "objects/object_cow". Never absolute, and without "..".
    std::string file_name; ///< Such as "gCowNoseTex.rgba16.png". No two entries of a folder have the same.
    n64texconv::FileKind kind = n64texconv::FileKind::picture;
    Place place;

    // For pictures:
    n64texconv::Encoding encoding;
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::int32_t tlut = -1; ///< A position in Catalog::tluts, for ci4 and ci8.
};

/// Something wrong or unresolved.
struct Finding {
    std::string where; ///< "assets/xml/a.xml:12", or a ROM file and an offset: "object_cow+0x1A0".
    std::string message;
};

/// Plain data, the same whatever the thread count.
struct Catalog {
    std::uint32_t dmadata_start = 0;
    std::vector<std::string> files; ///< The name of each row in dmadata; each is safe as a file name.
    std::vector<Entry> entries;     ///< Sorted by folder, then by file name.
    std::vector<Tlut> tluts;
    std::vector<Finding> warnings;   ///< Damage that was passed over.
    std::vector<Finding> unresolved; ///< Pointers that the game fills in at run time. These are normal.

    /// What the header's country code should be, for a version whose known dump has it changed.
    std::optional<std::uint8_t> country_code;
};

/// Faults in the config, the descriptors or the ROM: all that were found, not only the first.
class Error : public std::runtime_error {
public:
    explicit Error(std::vector<Finding> findings)
        : std::runtime_error(findings.at(0).where + ": " + findings.at(0).message), findings_(std::move(findings)) {}
    const std::vector<Finding>& findings() const { return findings_; }

private:
    std::vector<Finding> findings_;
};

} // namespace catalog
