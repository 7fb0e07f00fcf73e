// A folder of generated files that stays sound if we are killed.
#pragma once

#include <atomic>
#include <mutex>

#include "pipeline/files.hpp"

namespace pipeline {

/// A file that a run set out to write.
struct JournalEntry {
    std::string path;
    std::uint64_t hash = 0;
};

/// No file in it is ever seen half-written. A tree that has no files yet is written aside and moved into place by
/// folders, which saves a rename for each file. In any other, each file is noted in a journal and then replaced,
/// so that the next run knows it for ours even if this one never saves its state.
///
/// Any thread may call it, but only one process: the caller holds a lock.
class OutputTree {
public:
    /// `work` is the start of the paths for the journal and the tree in the making, on the same file system.
    OutputTree(std::string root, const std::string& work);
    OutputTree(const OutputTree&) = delete;
    OutputTree& operator=(const OutputTree&) = delete;
    ~OutputTree();

    /// To look at what is there.
    const Folder& folder() const { return folder_; }

    /// What earlier runs wrote without finishing.
    const std::vector<JournalEntry>& unfinished() const { return unfinished_; }

    /// Leaves the file untouched if it has these bytes already. Both throw WriteFailure.
    Stamp write(const std::string& path, ByteView bytes);
    void remove(const std::string& path);

    /// Call it once the state that lists our files is saved.
    void commit();

    std::size_t written() const { return written_; }
    std::size_t removed() const { return removed_; }

private:
    void recover();
    void note_in_journal(const JournalEntry& entry);

    std::string root_;
    std::string journal_path_;
    std::string staging_path_;
    Folder folder_;
    std::optional<Folder> staging_;
    std::vector<JournalEntry> unfinished_;
    std::mutex journal_mutex_;
    Descriptor journal_;
    std::size_t journal_size_ = 0; ///< Of its whole entries.
    std::atomic<std::size_t> written_ = 0;
    std::atomic<std::size_t> removed_ = 0;
};

} // namespace pipeline
