// Saved state, as if its checksum were right.
#include "state/extraction_state.hpp"
#include "state/job_record.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace pipeline;
    if (const auto survey = parse_survey({data, size})) {
        wide_tluts_of(survey->catalog);
        find_entry(survey->catalog, "a/b");
    }
    if (JobRecord record; unarchive({data, size}, record) && archive(record).size() != size) {
        __builtin_trap();
    }
    return 0;
}
