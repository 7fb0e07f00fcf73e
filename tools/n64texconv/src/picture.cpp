#include "n64texconv/picture.hpp"

#include "support/text.hpp"

namespace n64texconv {

void check_size(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1) {
        throw Error(support::cat("a picture of ", width, 'x', height, " has no texels"));
    }
    if (width > max_side || height > max_side || static_cast<std::size_t>(width * height) > max_texels) {
        throw Error(support::cat("a picture of ", width, 'x', height, " is too large; the limit is ", max_texels,
                                 " texels (8192x8192), and ", max_side, " to a side"));
    }
}

Picture true_color(Picture picture) {
    if (!picture.is_indexed()) {
        return picture;
    }
    Picture out{picture.width, picture.height, std::vector<Color>(picture.texels())};
    std::transform(picture.indices.begin(), picture.indices.end(), out.pixels.begin(),
                   [palette = picture.palette.data()](std::uint8_t index) { return palette[index]; });
    return out;
}

} // namespace n64texconv
