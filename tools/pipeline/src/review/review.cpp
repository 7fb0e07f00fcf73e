#include "review/review.hpp"

#include "extraction.hpp"
#include "n64texconv/background.hpp"
#include "n64texconv/picture_file.hpp"
#include "n64texconv/png.hpp"
#include "n64texconv/texels.hpp"
#include "review/remarks.hpp"
#include "state/hash.hpp"

namespace pipeline {

using namespace n64texconv;

namespace {

/// A member's own steps, and those that reach it through its TLUT.
std::vector<std::string> steps_of(const Job& job, const Member& member) {
    std::vector<std::string> steps;
    for (const StepInfo& step : step_list()) {
        const auto& treatment = job.has_tlut() && step.whole_tlut ? job.tlut_treatment : member.treatment;
        for (std::size_t i = 0; treatment && i < treatment->descriptions.size(); ++i) {
            const std::string& description = treatment->descriptions[i];
            if (description.substr(0, description.find(':')) == step.name) {
                steps.push_back(description);
            }
        }
    }
    return steps;
}

} // namespace

std::string_view name_of(ChangeKind kind) {
    constexpr std::array<std::string_view, 5> names{"override", "new", "edited", "recipe", "sibling"};
    return names[static_cast<std::size_t>(kind)];
}

Reviewer::Reviewer(const Project& project, Detail detail, Report& report)
    : project_(project), detail_(detail), report_(report), catalog_(project) {
    for (ExtractedFile& file : load_extracted_files(project)) {
        extracted_.emplace(file.path, std::move(file));
    }
}

std::pair<Baserom*, const catalog::Entry*> Reviewer::in_rom(const Source& extracted) {
    // A project needs no ROM to build, so it is no fault if there is none to compare with.
    std::call_once(rom_sought_,
                   [&] { Report().attempt("", [&] { baserom_.emplace(project_, Verification::as_before); }); });
    const catalog::Entry* const entry = baserom_ ? find_entry(baserom_->catalog(), extracted.path) : nullptr;
    return {entry != nullptr ? &*baserom_ : nullptr, entry};
}

Reviewer::Condition Reviewer::condition_of(const Source& extracted) {
    const auto found = extracted_.find("assets/" + extracted.path);
    const ExtractedFile known = found == extracted_.end() ? ExtractedFile{} : found->second;
    if (extracted.root->stamp(extracted.path) == known.stamp) {
        return known.edited ? Condition::edited : Condition::pristine;
    }
    Condition condition = Condition::unknown;
    report_.attempt(extracted.shown(), [&] {
        const Bytes file = extracted.root->read(extracted.path).bytes;
        if (hash_of(file) == known.our_hash) {
            condition = Condition::pristine;
        } else if (const auto [rom, entry] = in_rom(extracted); rom != nullptr) {
            condition = matches_rom(file, *entry, *rom) ? Condition::pristine : Condition::edited;
        } else if (known.our_hash != 0) {
            condition = Condition::edited;
        }
    });
    return condition;
}

std::vector<Change> Reviewer::changes_of(const Job& job) {
    std::vector<Change> changes;
    bool needs_running = false;
    for (const Member& member : job.members) {
        Change& change = changes.emplace_back(Change{.job = &job, .member = &member, .steps = steps_of(job, member)});
        const Condition condition = member.is_new ? Condition::pristine : condition_of(member.namesake());
        change.kind = member.is_new                    ? ChangeKind::added
                      : member.replaced                ? ChangeKind::override
                      : condition == Condition::edited ? ChangeKind::edited
                      : !change.steps.empty()          ? ChangeKind::recipe
                                                       : ChangeKind::sibling;
        if (condition == Condition::edited) {
            change.remarks.push_back({"edited", member.replaced
                                                    ? "the override hides an edit made in " + member.replaced->shown()
                                                    : "edited in extracted/; to make it an override, move it to " +
                                                          project_.assets(member.source.path)});
        }
        needs_running |= change.kind != ChangeKind::sibling || condition == Condition::unknown;
    }
    if (!needs_running) {
        return {};
    }

    const auto files = job.broken ? std::nullopt : read_job(job, report_);
    const auto result = files ? run_job(job, *files, sizes_from(catalog(), job), report_) : std::nullopt;
    std::vector<Change> real;
    for (std::size_t i = 0; i < changes.size(); ++i) {
        if (changes[i].kind != ChangeKind::sibling || (result && result->textures[i].error > 0)) {
            Change& change = real.emplace_back(std::move(changes[i]));
            change.failed = !result;
            if (result) {
                describe(change, (*files)[i], *result, i);
            }
        }
    }
    return real;
}

void Reviewer::describe(Change& change, const MemberFiles& files, const Converted& result, std::size_t index) {
    const Member& member = *change.member;
    const Texture& texture = result.textures[index];
    Bytes original_file = files.replaced ? files.replaced->bytes : Bytes{};
    if (change.kind == ChangeKind::edited) {
        if (const auto [rom, entry] = in_rom(member.source); rom != nullptr) {
            original_file = catalog::file_of(*entry, rom->catalog(), rom->files());
        }
    }

    if (change.job->kind == FileKind::picture) {
        const Encoding encoding = change.job->encoding();
        const Picture source = decode_picture(files.source.bytes);
        const Picture original = original_file.empty() ? source : decode_picture(original_file);
        const Picture shown = preview(result, index, encoding, member.treatment ? member.treatment->steps : Steps{});
        change.size = texture.size;
        change.error = texture.error;
        if (change.job->has_tlut()) {
            change.palette = unpack_colors(result.tluts[0], result.colors, entry_format(encoding.palette_format));
        }
        remark_on(change, {encoding, source, shown, member.is_new ? nullptr : &original, result.quantized,
                           !change.steps.empty()});
        const catalog::Entry* const entry = find_entry(catalog(), member.namesake().path);
        if (result.quantized && entry != nullptr && entry->tlut >= 0 &&
            catalog().tluts[entry->tlut].has_unknown_users) {
            change.remarks.push_back({"unknown-users", "the game draws other pictures with its TLUT, which only the "
                                                       "recipe key keep-palette leaves as they are"});
        }
        change.result_file = detail_ == Detail::pictures ? encode_png(shown) : Bytes{};
    } else if (change.job->kind == FileKind::background) {
        change.size = {background_width, background_height};
        change.result_file = detail_ == Detail::pictures ? texture.data : Bytes{};
    }
    if (change.kind == ChangeKind::edited && detail_ == Detail::pictures) {
        change.original_file = std::move(original_file);
    }
}

} // namespace pipeline
