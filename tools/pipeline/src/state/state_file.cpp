#include "state/state_file.hpp"

#include "state/archive.hpp"
#include "state/hash.hpp"

namespace pipeline {

StateFile::StateFile(std::string path, std::string_view format) : path_(std::move(path)), seed_(hash_of(format)) {}

ByteView StateFile::load() {
    try {
        file_ = std::make_unique<MappedFile>(path_);
    } catch (const Failure&) {
        return {};
    }
    const ByteView bytes = file_->bytes();
    std::uint64_t checksum = 0;
    const std::size_t head = std::min(sizeof checksum, bytes.size());
    const ByteView payload = bytes.subspan(head);
    return unarchive(bytes.first(head), checksum) && checksum == hash_of(payload, seed_) ? payload : ByteView{};
}

void StateFile::save(ByteView payload) const {
    remove_temporaries(std::string(folder_of(path_)));
    const Bytes checksum = archive(hash_of(payload, seed_));
    const Folder here;
    Replacement replacement(here);
    replacement.add(path_, std::array<ByteView, 2>{checksum, payload});
    replacement.commit();
}

std::uint64_t program_identity() {
    const Stamp program = Folder().stamp("/proc/self/exe").value_or(Stamp{});
    return hash_of(program.size, program.modified);
}

} // namespace pipeline
