#include "state/output_tree.hpp"

#include <filesystem>
#include <set>

#include <sys/stat.h>
#include <unistd.h>

#include "state/archive.hpp"
#include "state/hash.hpp"

namespace pipeline {
namespace {

/// With a checksum, since a kill or a full disk may tear the last one.
Bytes journal_bytes(const JournalEntry& entry) {
    ArchiveWriter writer;
    writer(entry.path, entry.hash, hash_of(entry.path, entry.hash));
    return std::move(writer.bytes);
}

void remove_tree(const std::string& path) {
    std::error_code left_for_next_time;
    std::filesystem::remove_all(path, left_for_next_time);
}

bool has_only_folders(const std::string& root) {
    std::error_code fault;
    for (std::filesystem::recursive_directory_iterator it(root, fault), end; it != end; it.increment(fault)) {
        if (it->is_symlink(fault) || !it->is_directory(fault)) {
            return false;
        }
    }
    return !fault;
}

/// Makes the folder `path` inside `root` and then moves it out, which proves that files can be moved back in.
bool make_beside(const std::string& root, const std::string& path) {
    const std::string probe = join_path(root, ".n64asset-probe");
    make_folders(std::string(folder_of(path)));
    const bool made = (mkdir(probe.c_str(), 0777) == 0 || errno == EEXIST) && rename(probe.c_str(), path.c_str()) == 0;
    rmdir(probe.c_str());
    return made;
}

/// Moves what is in one folder into another. A folder goes whole, unless something lies in its place.
void move_into(const std::string& from, const std::string& to) {
    for (const FolderEntry& entry : list_folder(from)) {
        const std::string source = join_path(from, entry.name);
        const std::string target = join_path(to, entry.name);
        if (rename(source.c_str(), target.c_str()) != 0) {
            if (errno != ENOTEMPTY && errno != EEXIST) {
                fail_to_write(target);
            }
            move_into(source, target);
        }
    }
}

} // namespace

OutputTree::OutputTree(std::string root, const std::string& work)
    : root_(std::move(root)), journal_path_(work + ".journal"), staging_path_(work + ".new"), folder_(root_) {
    recover();
    // The decomp's Makefile makes all of the folders before anything is built.
    if (!folder_.exists() || (has_only_folders(root_) && make_beside(root_, staging_path_))) {
        make_folders(staging_path_);
        staging_.emplace(staging_path_);
    }
}

OutputTree::~OutputTree() {
    if (staging_) {
        remove_tree(staging_path_);
    }
}

void OutputTree::recover() {
    remove_tree(staging_path_);
    const Bytes journal = Folder().try_read(journal_path_).value_or(FileContent{}).bytes;
    std::set<std::string> folders;
    for (ArchiveReader reader(journal); !reader.at_end();) {
        JournalEntry entry;
        std::uint64_t checksum = 0;
        reader(entry.path, entry.hash, checksum);
        if (!reader.sound() || checksum != hash_of(entry.path, entry.hash) || !stays_inside(entry.path)) {
            break;
        }
        journal_size_ += journal_bytes(entry).size();
        folders.insert(folder_.path_of(folder_of(entry.path)));
        unfinished_.push_back(std::move(entry));
    }
    for (const std::string& folder : folders) {
        remove_temporaries(folder);
    }
}

void OutputTree::note_in_journal(const JournalEntry& entry) {
    const Bytes bytes = journal_bytes(entry);
    const std::lock_guard lock(journal_mutex_);
    if (!journal_) {
        make_folders(std::string(folder_of(journal_path_)));
        journal_ = Descriptor(open(journal_path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
    }
    for (ByteView rest = bytes; !rest.empty();) {
        const auto offset = static_cast<off_t>(journal_size_ + bytes.size() - rest.size());
        const ssize_t count = journal_ ? pwrite(journal_.get(), rest.data(), rest.size(), offset) : -1;
        if (count < 0) {
            fail_to_write(journal_path_);
        }
        rest = rest.subspan(count);
    }
    journal_size_ += bytes.size();
}

Stamp OutputTree::write(const std::string& path, ByteView bytes) {
    if (staging_) {
        ++written_;
        return staging_->create(path, {&bytes, 1}, path);
    }
    if (!folder_.holds(path, {&bytes, 1})) {
        note_in_journal({path, hash_of(bytes)});
        Replacement replacement(folder_);
        replacement.add(path, {&bytes, 1});
        replacement.commit();
        ++written_;
    }
    return folder_.stamp(path).value_or(Stamp{});
}

void OutputTree::remove(const std::string& path) {
    if (staging_ || !stays_inside(path)) {
        return;
    }
    if (unlinkat(folder_.fd(), path.c_str(), 0) == 0) {
        ++removed_;
    } else if (errno != ENOENT && errno != ENOTDIR && errno != EISDIR) {
        fail_to_write(folder_.path_of(path));
    }
}

void OutputTree::commit() {
    if (staging_ && folder_.exists()) {
        move_into(staging_path_, root_);
    } else if (staging_ && rename(staging_path_.c_str(), root_.c_str()) != 0) {
        fail_to_write(root_);
    }
    unlink(journal_path_.c_str());
}

} // namespace pipeline
