// From a project's config, descriptors and baserom to the catalogue. The caller lends files and threads.
#pragma once

#include <memory>
#include <optional>

#include "catalog/catalog.hpp"
#include "n64rom/dmadata.hpp"
#include "n64texconv/picture.hpp"

namespace catalog {

/// The most bytes in one config, list or descriptor.
inline constexpr std::size_t max_text_size = std::size_t{8} << 20;

/// Gives the bytes of a file, by its path from the project folder, or nothing if there is none. It is called from
/// several threads at once.
using ReadFile = std::function<std::optional<Bytes>(const std::string& path)>;

/// The files of a big-endian ROM, each decompressed when it is first asked for. Safe to share between threads.
class RomFiles {
public:
    /// `rom` must outlive this. Throws n64rom::Error if dmadata is damaged.
    RomFiles(ByteView rom, std::size_t dmadata_start);
    RomFiles(RomFiles&&) noexcept;
    ~RomFiles();

    std::size_t count() const;
    ByteView rom() const;
    std::span<const n64rom::DmaEntry> dmadata() const;

    /// Throws n64rom::Error if the file is damaged.
    ByteView file(std::size_t row) const;
    ByteView at(Place place) const { return file(place.file).subspan(place.offset, place.size); }

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Checks a big-endian ROM against the md5 files in baseroms/VERSION/, allowing for the debug ROMs' overdumps.
/// Throws Error with both hashes and, if the ROM is that of one of `other_versions`, its name.
void verify_rom(ByteView rom, const std::string& rom_path, const std::string& version,
                std::span<const std::string> other_versions, const ReadFile& read);

struct Game {
    Catalog catalog;
    RomFiles files;
};

/// Reads baseroms/VERSION/config.yml, segments.csv and the descriptors, and finds the textures that they do not
/// declare. `rom` is big-endian and must outlive the result. Throws Error.
Game survey(ByteView rom, const std::string& rom_path, const std::string& version, const ReadFile& read,
            const n64rom::ForEach& for_each = n64rom::in_order);

/// The picture of an entry of that kind. Converting it gives back the ROM's bytes, for texture and TLUT.
n64texconv::Picture picture_of(const Entry& entry, const Catalog& catalog, const RomFiles& files);

/// The bytes of the file that an entry is extracted to.
Bytes file_of(const Entry& entry, const Catalog& catalog, const RomFiles& files);

/// The contents of extracted/VERSION/baserom/NAME for a row of dmadata. `scratch` holds them if they differ from
/// RomFiles::file, as the header and dmadata of a compressed ROM do.
ByteView baserom_file(std::size_t row, const Catalog& catalog, const RomFiles& files, Bytes& scratch);

} // namespace catalog
