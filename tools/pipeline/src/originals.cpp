#include "originals.hpp"

namespace pipeline {

Constraints sizes_from(const catalog::Catalog& catalog, const Job& job) {
    Constraints constraints;
    for (const Member& member : job.members) {
        const catalog::Entry* const entry = member.is_new ? nullptr : find_entry(catalog, member.namesake().path);
        constraints.sizes.push_back(entry ? std::optional(n64texconv::Size{entry->width, entry->height})
                                          : std::nullopt);
    }
    return constraints;
}

const catalog::Catalog& SavedCatalog::get() {
    std::call_once(loaded_, [&] { catalog_ = load_survey(project_).value_or(Survey{}).catalog; });
    return catalog_;
}

} // namespace pipeline
