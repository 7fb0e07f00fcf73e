// The files that `convert` and `lut` read and write.
#pragma once

#include "n64texconv/name.hpp"
#include "n64texconv/picture.hpp"
#include "pipeline/files.hpp"

namespace n64asset {

enum class FileType : std::uint8_t { png, bmp, jpeg, binary, c_array, other };

/// A path on the command line, and what its name says.
struct NamedFile {
    explicit NamedFile(std::string spelled);

    bool is_picture() const { return type == FileType::png || type == FileType::bmp; }
    bool is_raw() const { return type == FileType::binary || type == FileType::c_array; }

    /// Nothing if the name holds no format. Throws pipeline::Failure if it contradicts itself.
    std::optional<n64texconv::TextureName> texture_name() const;

    /// The file in the same folder, with the same extension, that has another stem.
    NamedFile sibling(std::string_view other_stem) const;

    std::string path;
    std::string stem;
    std::string extension;
    FileType type = FileType::other;
};

/// Runs `work`, and lays a fault that does not know its file at this one's door.
template <class Work>
auto blaming(const std::string& path, Work work) {
    try {
        return work();
    } catch (const n64texconv::Error& fault) {
        throw pipeline::Failure(path, fault.what());
    }
}

/// Decodes a PNG, BMP or JPEG file.
n64texconv::Picture decode_any_picture(n64texconv::ByteView file);

/// The files of one run. Nothing is written until all of it is ready, and never over a file that was read.
class Transfer {
public:
    /// The bytes of a file, or those that it spells if it is a C array.
    n64texconv::Bytes read(const NamedFile& file);

    /// As PNG or BMP.
    void add(const NamedFile& file, const n64texconv::Picture& picture);

    /// As they are, or spelled in these words if the file is a C array.
    void add(const NamedFile& file, n64texconv::Bytes data, n64texconv::Word word = n64texconv::Word::u64);

    void write() const;

private:
    std::vector<std::string> read_;
    std::vector<pipeline::NewFile> new_;
};

} // namespace n64asset
