#include <algorithm>

#include "catalog/game.hpp"
#include "n64texconv/png.hpp"
#include "n64texconv/texels.hpp"

namespace catalog {

n64texconv::Picture picture_of(const Entry& entry, const Catalog& catalog, const RomFiles& files) {
    if (entry.tlut < 0) {
        return unpack_texture(files.at(entry.place), entry.width, entry.height, entry.encoding);
    }
    // Every user gets the same palette, however far it reaches itself: only palettes that agree are kept.
    const Tlut& tlut = catalog.tluts[entry.tlut];
    const ByteView rest = files.file(tlut.place.file).subspan(tlut.place.offset);
    Bytes colors(std::max(tlut.place.size, 2 * tlut.overrun));
    std::copy_n(rest.begin(), std::min(rest.size(), colors.size()), colors.begin());
    n64texconv::Picture picture =
        unpack_texture(files.at(entry.place), entry.width, entry.height, entry.encoding, colors);

    const int length = static_cast<int>(tlut.place.size / 2);
    const int most = entry.encoding.max_colors();
    if (tlut.overrun != 0 || length > most || (entry.encoding.split != n64texconv::Split::none && length < most)) {
        picture.tlut_length = length;
    }
    return picture;
}

Bytes file_of(const Entry& entry, const Catalog& catalog, const RomFiles& files) {
    if (entry.kind != n64texconv::FileKind::picture) {
        const ByteView bytes = files.at(entry.place);
        return {bytes.begin(), bytes.end()};
    }
    return encode_png(picture_of(entry, catalog, files), has_alpha(stored_format(entry.encoding)));
}

} // namespace catalog
