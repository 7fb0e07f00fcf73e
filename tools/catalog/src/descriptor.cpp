#include "descriptor.hpp"

#include <unordered_map>

#include "config.hpp"
#include "element.hpp"
#include "limits.hpp"
#include "pattern.hpp"
#include "support/text.hpp"

namespace catalog {
namespace {

using n64texconv::Format;
using support::cat;
using namespace std::string_view_literals;

constexpr std::uint32_t max_count = 1 << 24;

LimbType limb_type_of(Element& element) {
    constexpr std::array names{"Standard"sv, "LOD"sv, "Skin"sv, "Curve"sv, "Legacy"sv};
    return static_cast<LimbType>(element.choice("LimbType", names));
}

void read_tlut_link(Element& element, Resource& texture) {
    const bool is_external = element.has("ExternalTlut") || element.has("ExternalTlutOffset");
    const int ways = int{element.has("Tlut")} + int{element.has("TlutOffset")} + int{is_external};
    if (!is_indexed(texture.encoding.format)) {
        if (ways != 0) {
            element.fault("only a ci4 or ci8 texture has a TLUT; change the Format or remove the TLUT");
        }
    } else if (ways != 1) {
        element.fault("a ci4 or ci8 texture needs one of Tlut, TlutOffset, or ExternalTlut with ExternalTlutOffset");
    } else if (is_external) {
        texture.link.file = element.text("ExternalTlut");
        texture.link.offset = element.hexadecimal("ExternalTlutOffset");
    } else if (element.has("TlutOffset")) {
        texture.link.offset = element.hexadecimal("TlutOffset");
    } else {
        texture.link.name = element.text("Tlut");
    }
    for (const char* attribute : {"Tlut", "ExternalTlut"}) {
        if (element.has(attribute) && element.text(attribute).empty()) {
            element.fault(cat(attribute, " is empty"));
        }
    }
}

void read_texture(Element& element, Resource& texture) {
    const auto format = static_cast<Format>(element.choice("Format", n64texconv::format_names));
    texture.encoding.format = format;
    texture.width = static_cast<std::int32_t>(element.decimal("Width", 1, n64texconv::max_side));
    texture.height = static_cast<std::int32_t>(element.decimal("Height", 1, n64texconv::max_side));
    if (element.has("HackMode")) {
        element.choice("HackMode", std::array{"ignore_orphaned_tlut"sv});
    }
    const std::size_t texels = static_cast<std::size_t>(texture.width) * static_cast<std::size_t>(texture.height);
    if (texels > n64texconv::max_texels) {
        element.fault(cat("the texture has more than the limit of ", n64texconv::max_texels, " texels"));
    }
    if (element.is_faulty()) {
        return;
    }
    texture.size = static_cast<std::uint32_t>(byte_size(format, texels));
    if (texels * bits_per_texel(format) % 32 != 0) {
        element.fault(cat(texture.width, 'x', texture.height, " texels of ", name_of(format),
                          " do not fill whole 32-bit words; change the size, or declare a <Blob>"));
    }
    read_tlut_link(element, texture);
    if (element.has("SplitTlut")) {
        const bool is_high = element.choice("SplitTlut", std::array{"false"sv, "true"sv}) == 1;
        texture.encoding.split = is_high ? n64texconv::Split::hi : n64texconv::Split::lo;
        if (format != Format::ci8) {
            element.fault("only a ci8 texture can have SplitTlut");
        }
    }
}

void read_blob(Element& element, Resource& blob) {
    blob.size = element.hexadecimal("Size");
    if (blob.size == 0 && !element.is_faulty()) {
        element.fault("Size is 0; remove the <Blob> or give its size");
    }
}

void read_list(Element& element, Resource& list) {
    if (element.has("Length")) {
        list.size = 8 * element.decimal("Length", 1, max_count);
    }
    if (element.has("Ucode")) {
        list.microcode = static_cast<Microcode>(element.choice("Ucode", std::array{"f3dex2"sv, "f3dex"sv}));
    }
    if (element.has("RawPointers") && !element.text("RawPointers").empty()) {
        for (const std::string_view pointer : support::split(element.text("RawPointers"), ',')) {
            if (!element.is_faulty()) {
                list.raw_pointers.push_back(element.number("RawPointers", pointer, 16));
            }
        }
        std::ranges::sort(list.raw_pointers);
    }
}

void read_array(Element& element, Resource& array) {
    const std::uint32_t count = element.decimal("Count", 0, max_count);
    int children = 0;
    element.for_each_child([&](Element& item) {
        ++children;
        const std::optional<std::size_t> type = item.tag_among(std::array{"Vtx"sv, "Vector"sv, "Scalar"sv});
        if (!type) {
            return;
        }
        item.allow(std::array{"", "Type Dimensions", "Type"}[*type]);
        item.allow_no_children();
        if (item.tag() != "Vtx") {
            item.choice("Type", std::array{"s16"sv});
        }
        if (item.tag() == "Vector") {
            item.choice("Dimensions", std::array{"3"sv});
        }
        array.size = count * std::array{16, 6, 2}[*type];
    });
    if (children != 1) {
        element.fault("an <Array> needs exactly one of <Vtx/>, <Vector/> and <Scalar/> inside it");
    }
}

void read_room(Element& element, Resource& room) {
    if (element.has("HackMode")) {
        element.choice("HackMode", std::array{"syotes_room"sv});
        room.kind = Kind::shape;
    }
}

void read_skeleton(Element& element, Resource& skeleton) {
    skeleton.size = std::array{8, 12, 8}[element.choice("Type", std::array{"Normal"sv, "Flex"sv, "Curve"sv})];
    skeleton.limb_type = limb_type_of(element);
}

void read_limb_table(Element& element, Resource& table) {
    table.size = 4 * element.decimal("Count", 1, max_count);
    table.limb_type = limb_type_of(element);
}

void read_limb(Element& element, Resource& limb) {
    limb.limb_type = limb_type_of(element);
    limb.size = size_of(limb.limb_type);
}

template <std::uint32_t size>
void read_size(Element&, Resource& resource) {
    resource.size = size;
}

struct Schema {
    std::string_view tag;
    Kind kind;
    std::string_view attributes;
    void (*read)(Element&, Resource&) = read_size<0>;
};

constexpr std::array schemas{
    Schema{"Texture", Kind::texture,
           "Name Offset Format Width Height Tlut TlutOffset ExternalTlut ExternalTlutOffset SplitTlut HackMode",
           read_texture},
    Schema{"DList", Kind::list, "Name Offset Length Ucode RawPointers", read_list},
    Schema{"Limb", Kind::limb, "Name Offset LimbType EnumName", read_limb},
    Schema{"Array", Kind::other, "Name Offset Count", read_array},
    Schema{"Blob", Kind::blob, "Name Offset Size", read_blob},
    Schema{"Scene", Kind::header, "Name Offset"},
    Schema{"Room", Kind::header, "Name Offset HackMode", read_room},
    Schema{"Skeleton", Kind::skeleton, "Name Offset Type LimbType EnumName LimbNone LimbMax", read_skeleton},
    Schema{"LimbTable", Kind::limb_table, "Name Offset LimbType Count", read_limb_table},
    Schema{"Animation", Kind::other, "Name Offset", read_size<0x10>},
    Schema{"Collision", Kind::other, "Name Offset", read_size<0x2C>},
    Schema{"Mtx", Kind::other, "Name Offset", read_size<0x40>},
    Schema{"Cutscene", Kind::other, "Name Offset"},
    Schema{"Path", Kind::other, "Name Offset NumPaths"},
    Schema{"CurveAnimation", Kind::other, "Name Offset SkelOffset"},
    Schema{"LegacyAnimation", Kind::other, "Name Offset"},
    Schema{"PlayerAnimation", Kind::other, "Name Offset"},
    Schema{"PlayerAnimationData", Kind::other, "Name Offset FrameCount"},
};

/// The tag of each schema, and then the one other tag that a <File> can hold.
constexpr auto file_tags = [] {
    std::array<std::string_view, schemas.size() + 1> tags{};
    std::ranges::transform(schemas, tags.begin(), &Schema::tag);
    tags.back() = "Version";
    return tags;
}();

class DescriptorReader {
public:
    DescriptorReader(std::string_view version, Asset& asset) : version_(version), asset_(asset) {}

    void read_root(Element& root) {
        root.allow("");
        root.for_each_child([&](Element& element) {
            if (!element.tag_among(std::array{"File"sv, "ExternalFile"sv})) {
                return;
            }
            if (asset_.regions.size() + asset_.externals.size() >= limits::visible_files) {
                element.fault(cat("the descriptor has more than the limit of ", limits::visible_files, " files"));
            } else if (element.tag() == "File") {
                read_file(element);
            } else {
                read_external(element);
            }
        });
    }

private:
    void read_external(Element& element) {
        constexpr std::string_view prefix = "assets/";
        element.allow("OutPath");
        element.allow_no_children();
        const std::string path = plain_folder(element.text("OutPath"));
        if (path.starts_with(prefix)) {
            asset_.externals.push_back({path.substr(prefix.size()), element.line()});
        } else if (!element.is_faulty()) {
            element.fault(cat("OutPath=", quoted(path), " must be assets/ and then a name from config.yml"));
        }
    }

    void read_file(Element& element) {
        element.allow("Name Segment");
        Region region{std::string(element.text("Name")), element.line()};
        if (element.has("Segment")) {
            region.segment = static_cast<int>(element.decimal("Segment", 1, 15));
        }
        next_offset_ = 0;
        is_lost_ = false;
        element.for_each_child([&](Element& child) { read_child(child, file_tags, region); });
        region.is_faulty = element.is_faulty();
        if (element.has("Name")) {
            asset_.regions.push_back(std::move(region));
        }
    }

    void read_child(Element& element, Names tags, Region& region) {
        const std::optional<std::size_t> index = element.tag_among(tags);
        if (!index) {
            is_lost_ = true;
        } else if (*index < schemas.size()) {
            read_resource(element, schemas[*index], region);
        } else if (holds_for_version(element)) {
            element.for_each_child([&](Element& child) { read_child(child, tags.first(schemas.size()), region); });
        }
    }

    bool holds_for_version(Element& element) {
        element.allow("Pattern");
        const std::string_view pattern = element.text("Pattern");
        const std::optional<bool> matches = matches_pattern(pattern, version_);
        if (!matches) {
            element.fault(cat("Pattern=", quoted(pattern), " is not a plain regular expression of up to ",
                              limits::pattern_length, " characters, like \"ntsc-.*|gc-(us|jp)\""));
        }
        is_lost_ |= element.is_faulty();
        return matches.value_or(false);
    }

    void read_resource(Element& element, const Schema& schema, Region& region) {
        element.allow(schema.attributes);
        Resource resource{schema.kind, std::string(element.text("Name")), element.line()};
        schema.read(element, resource);
        if (schema.read != read_array) {
            element.allow_no_children();
        }
        check_name(element, resource);
        const std::optional<std::uint32_t> offset = offset_of(element);
        is_lost_ = element.is_faulty() || !offset;
        if (!offset || element.is_faulty()) {
            return;
        }
        resource.offset = *offset;
        next_offset_ = resource.size == 0 ? std::nullopt : std::optional(resource.end());
        if (const Resource* other = region.resource_in(resource.offset, resource.size)) {
            element.fault(cat(quoted(resource.name), " at ", range_of(resource), " overlaps ", quoted(other->name),
                              " at ", range_of(*other), " on line ", other->line, "; correct an offset or a size"));
        } else {
            region.resources.emplace_hint(region.resources.end(), *offset, std::move(resource));
        }
    }

    std::optional<std::uint32_t> offset_of(Element& element) const {
        const std::string_view text = element.has("Offset") ? element.text("Offset") : ".+0";
        if (!text.starts_with(".+")) {
            return element.hexadecimal("Offset");
        }
        const std::uint64_t gap = element.number("Offset", text.substr(2), 16);
        if (is_lost_ || element.is_faulty()) {
            return std::nullopt;
        }
        if (!next_offset_) {
            element.fault("the element before this one has no known size; give this one an Offset like 0x1A0");
        } else if (*next_offset_ + gap > UINT32_MAX) {
            element.fault("the offset lies past the end of any file");
        }
        return static_cast<std::uint32_t>(next_offset_.value_or(0) + gap);
    }

    /// Only the names that become file names matter.
    void check_name(Element& element, const Resource& resource) {
        const bool is_extracted = resource.kind == Kind::texture || resource.kind == Kind::blob;
        if (!element.has("Name") || !(is_extracted || resource.kind == Kind::header || resource.kind == Kind::shape)) {
            return;
        }
        std::string why = name_fault(resource.name, limits::symbol_length);
        if (why.empty() && resource.name.find('.') != std::string::npos) {
            why = "has a dot in it";
        }
        if (!why.empty()) {
            element.fault(cat("the name ", quoted(resource.name), ' ', why, "; give a C identifier"));
        } else if (is_extracted) {
            if (const auto [first, is_new] = name_lines_.emplace(resource.name, resource.line); !is_new) {
                element.fault(cat("line ", first->second, " has the name ", quoted(resource.name), " too; rename one"));
            }
        }
    }

    std::string_view version_;
    Asset& asset_;
    std::unordered_map<std::string, std::size_t> name_lines_;
    std::optional<std::uint64_t> next_offset_; ///< Where the last resource ended, if its size is known.
    bool is_lost_ = false;                     ///< Whether a fault, already reported, has made next_offset_ useless.
};

} // namespace

void parse_descriptor(std::string_view text, std::string_view version, Asset& asset, Findings& faults) {
    XmlSource source(text, asset.xml_path, faults);
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer(
        text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
    if (!result) {
        source.fault(source.line_at(result.offset), cat("not valid XML: ", support::lower(result.description())));
    } else if (document.first_child() != document.last_child()) {
        Element(document.first_child().next_sibling(), source).fault("this must stand inside the one <Root>");
    } else if (Element root(document.first_child(), source); root.tag_among(std::array{"Root"sv})) {
        DescriptorReader(version, asset).read_root(root);
    }
    asset.is_faulty = !faults.empty();
}

} // namespace catalog
