#include "n64texconv/convert.hpp"

#include "group_palette.hpp"
#include "n64texconv/background.hpp"
#include "n64texconv/texels.hpp"
#include "steps/settings.hpp"
#include "support/text.hpp"

namespace n64texconv {
namespace {

using support::cat;

void check_original_size(const Input& input, std::size_t index) {
    const Size size{input.picture.width, input.picture.height};
    if (input.original_size && size != *input.original_size && !input.steps.settings().new_size) {
        throw InputError(index, cat("the picture is ", size.width, 'x', size.height, ", but the original is ",
                                    input.original_size->width, 'x', input.original_size->height,
                                    "; save it at that size, or give it a recipe with 'resize: original', or with "
                                    "'new-size: true' if the C code expects the new size"));
    }
}

} // namespace

Converted convert(std::vector<Input> inputs, const Target& target) {
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        check_original_size(inputs[i], i);
    }
    Converted converted;
    GroupPalette group;
    if (is_indexed(target.encoding.format)) {
        group = share_palette(inputs, target);
        converted.tluts.push_back(pack_tlut(group.palette, target.encoding));
        converted.colors = static_cast<int>(group.palette.size());
        converted.quantized = group.quantized;
    }
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const Picture& picture = inputs[i].picture;
        converted.textures.push_back({{picture.width, picture.height},
                                      pack_texture(picture, target.encoding),
                                      group.quantized ? group.errors[i] : 0});
    }
    return converted;
}

Picture preview(const Converted& converted, std::size_t index, Encoding encoding, const Steps& /*steps*/) {
    const Texture& texture = converted.textures[index];
    const ByteView tlut =
        converted.tluts.empty() ? ByteView() : ByteView(converted.tluts[0]).first(2 * converted.colors);
    return unpack_texture(texture.data, texture.size.width, texture.size.height, encoding, tlut);
}

Bytes convert_background(ByteView file, const Steps& /*steps*/) {
    return pad_background(file);
}

} // namespace n64texconv
