// What the catalogue knows of the originals, for commands that can also do without it.
#pragma once

#include <mutex>

#include "pipeline/job.hpp"
#include "state/extraction_state.hpp"

namespace pipeline {

/// The size that the catalogue gives each member of a job. It catches a picture that was resized inside extracted/.
Constraints sizes_from(const catalog::Catalog& catalog, const Job& job);

/// The catalogue of the last extraction, read when it is first asked for. It is empty for a tree that another tool
/// extracted. Any thread may ask.
class SavedCatalog {
public:
    explicit SavedCatalog(const Project& project) : project_(project) {}
    const catalog::Catalog& get();

private:
    const Project& project_;
    std::once_flag loaded_;
    catalog::Catalog catalog_;
};

} // namespace pipeline
