// What a run remembers for the next, in a .n64asset folder.
//
// State only saves work and says which files are ours. One that is missing, damaged or of another format counts as
// empty, and the run compares contents instead.
#pragma once

#include <memory>

#include "pipeline/files.hpp"

namespace pipeline {

class StateFile {
public:
    /// `format` names the layout of the payload; change it with the layout.
    StateFile(std::string path, std::string_view format);

    /// Empty unless the file is whole. It lasts as long as this object.
    ByteView load();

    void save(ByteView payload) const;

private:
    std::string path_;
    std::uint64_t seed_;
    std::unique_ptr<MappedFile> file_;
};

/// Changes when the running program does, since another build of it may convert differently.
std::uint64_t program_identity();

} // namespace pipeline
