#include "discovery.hpp"
#include "dumps.hpp"
#include "entries.hpp"
#include "limits.hpp"
#include "project.hpp"
#include "support/text.hpp"

namespace catalog {
namespace {

using support::cat;

RomFiles open_rom(ByteView rom, const std::string& rom_path, const Config& config) {
    try {
        return {rom, config.dmadata_start};
    } catch (const n64rom::Error& error) {
        fail(rom_path, cat(error.what(), "; is this the right ROM, and dmadata_start in ", config.path, " right?"));
    }
}

struct Part {
    Report report;
    GroupEntries found;
};

void append(Catalog& catalog, Part& part) {
    for (Entry& entry : part.found.entries) {
        entry.tlut += entry.tlut < 0 ? 0 : static_cast<std::int32_t>(catalog.tluts.size());
        catalog.entries.push_back(std::move(entry));
    }
    std::ranges::move(part.found.tluts, std::back_inserter(catalog.tluts));
    std::ranges::move(part.report.unresolved, std::back_inserter(catalog.unresolved));
    part.report.warnings.move_to(catalog.warnings);
}

void sort_entries(Catalog& catalog) {
    // Each folder's entries are together and in order already.
    std::ranges::stable_sort(catalog.entries, {}, &Entry::folder);
    for (std::uint32_t index = 0; index < catalog.entries.size(); ++index) {
        if (const std::int32_t tlut = catalog.entries[index].tlut; tlut >= 0) {
            catalog.tluts[tlut].users.push_back(index);
        }
    }
}

} // namespace

Game survey(ByteView rom, const std::string& rom_path, const std::string& version, const ReadFile& read,
            const n64rom::ForEach& for_each) {
    const Config config = read_config(version, read);
    const std::string segments_path = version_file(version, "segments.csv");
    const std::vector<RomFileRow> rows = read_segments(segments_path, read);
    Game game{{config.dmadata_start}, open_rom(rom, rom_path, config)};
    if (rows.size() != game.files.count()) {
        fail(segments_path, cat("it names ", support::count_of(rows.size(), "file"), ", but the dmadata of ", rom_path,
                                " has ", game.files.count(), "; give it one row for each, in the same order"));
    }
    Project project = load_project({version, rom_path, config, rows, game.files, read}, for_each);

    std::vector<Part> parts(project.groups.size());
    for_each(parts.size(), [&](std::size_t index) {
        discover(project.groups[index], parts[index].report);
        parts[index].found = entries_of(project.groups[index], parts[index].report);
    });

    Catalog& catalog = game.catalog;
    for (Part& part : parts) {
        append(catalog, part);
    }
    if (catalog.entries.size() > limits::entries) {
        fail(config.path, cat("the assets hold more than the limit of ", limits::entries, " pictures and blobs"));
    }
    sort_entries(catalog);
    std::ranges::transform(rows, std::back_inserter(catalog.files), &RomFileRow::name);
    if (const std::optional<Overdump> overdump = overdump_of(version)) {
        catalog.country_code = overdump->country_code;
    }
    return game;
}

} // namespace catalog
