// Reading files, and writing them so that no reader ever sees half of one.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>

#include <fcntl.h>

#include "n64texconv/base.hpp"
#include "pipeline/report.hpp"

namespace pipeline {

using n64texconv::Bytes;
using n64texconv::ByteView;

/// The largest file that we read.
inline constexpr std::size_t max_file_size = std::size_t{1} << 30;

/// "folder/name"; either may be empty.
std::string join_path(std::string_view folder, std::string_view name);

/// The parts of a path before and after its last slash.
std::string_view folder_of(std::string_view path);
std::string_view file_name_of(std::string_view path);

/// Whether a path stays below the folder that it counts from.
bool stays_inside(std::string_view path);

/// Owns a file descriptor, or -1.
class Descriptor {
public:
    explicit Descriptor(int fd = -1) : fd_(fd) {}
    Descriptor(Descriptor&& other) noexcept : fd_(other.release()) {}
    Descriptor& operator=(Descriptor&& other) noexcept;
    ~Descriptor();

    int get() const { return fd_; }
    int release() { return std::exchange(fd_, -1); }
    explicit operator bool() const { return fd_ >= 0; }

private:
    int fd_;
};

/// What tells, without reading it, that a file is as it was.
struct Stamp {
    std::uint64_t size = 0;
    std::int64_t modified = 0;
    std::int64_t changed = 0;
    std::uint64_t inode = 0;

    bool operator==(const Stamp&) const = default;

    /// Whether the file changed so lately that another change could leave the same stamp.
    bool is_too_fresh() const;
};

struct FileContent {
    Bytes bytes;
    Stamp stamp; ///< From before it was read; empty if it is too fresh to trust.
};

/// A folder that paths count from. Opening it once spares the kernel a walk for each file.
class Folder {
public:
    /// The current folder.
    Folder() = default;

    /// If there is no such folder, no file is found in it. Throws Failure if it cannot be opened.
    explicit Folder(std::string path);

    bool exists() const { return path_.empty() || descriptor_; }
    int fd() const { return path_.empty() ? AT_FDCWD : descriptor_.get(); }
    const std::string& path() const { return path_; }
    std::string path_of(std::string_view name) const { return join_path(path_, name); }

    std::optional<Stamp> stamp(const std::string& name) const;

    /// Gives nothing if there is no such file. Throws Failure if it cannot be read or has more than `limit` bytes.
    std::optional<FileContent> try_read(const std::string& name, std::size_t limit = max_file_size) const;

    /// Throws Failure.
    FileContent read(const std::string& name, std::size_t limit = max_file_size) const;

    /// Whether a file consists of exactly these pieces.
    bool holds(const std::string& name, std::span<const ByteView> pieces) const;

    /// Writes a file that must not exist yet, in place, and makes its folders. `shown` is its name in messages.
    /// Throws WriteFailure.
    Stamp create(const std::string& name, std::span<const ByteView> pieces, std::string_view shown) const;

    /// Waits until no other process has locked this folder, or with `shared`, none but readers. The lock lasts as
    /// long as this object.
    void lock(bool shared = false) const;

private:
    std::string path_;
    Descriptor descriptor_;
};

/// Files that appear whole or not at all. Each is written beside its place, and commit() renames them into it.
class Replacement {
public:
    explicit Replacement(const Folder& folder) : folder_(folder) {}
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement();

    /// Both throw WriteFailure.
    void add(const std::string& name, std::span<const ByteView> pieces);
    void commit();

private:
    const Folder& folder_;
    std::vector<std::pair<std::string, std::string>> renames_;
};

/// Removes what killed Replacements left in a folder. No other process may be writing there.
void remove_temporaries(const std::string& folder);

/// Throws Failure.
Bytes read_file(const std::string& path);

struct NewFile {
    std::string path;
    std::variant<Bytes, std::string> content;

    ByteView bytes() const;
};

/// Writes all of the files or, if one fails, none. Makes their folders. Throws WriteFailure.
void write_files(std::span<const NewFile> files);
void write_file(const std::string& path, ByteView bytes);

/// Like mkdir -p. Throws WriteFailure.
void make_folders(const std::string& path, const Folder& from = {});

/// Throws the WriteFailure that errno describes.
[[noreturn]] void fail_to_write(std::string path);

enum class EntryType : std::uint8_t { file, folder };

struct FolderEntry {
    std::string name;
    EntryType type = EntryType::file; ///< Of what it points to, for a link.
    bool is_link = false;
};

/// Sorted by name; empty if there is no such folder. Throws Failure.
std::vector<FolderEntry> list_folder(const std::string& path);

/// A file mapped into memory, for reading.
class MappedFile {
public:
    /// Throws Failure.
    explicit MappedFile(const std::string& name, const Folder& folder = {});
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;
    ~MappedFile();

    ByteView bytes() const { return bytes_; }

private:
    ByteView bytes_;
};

} // namespace pipeline
