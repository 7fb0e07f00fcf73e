#include "element.hpp"

#include "support/spelling.hpp"

namespace catalog {
namespace {

using support::cat;

bool is_listed(std::string_view list, std::string_view word) {
    for (std::size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) {
            return true;
        }
    }
    return false;
}

} // namespace

std::size_t XmlSource::line_at(std::size_t offset) {
    offset = std::min(offset, text_.size());
    const auto [low, high] = std::minmax(offset, offset_);
    const std::size_t lines = std::ranges::count(text_.substr(low, high - low), '\n');
    line_ = offset < offset_ ? line_ - lines : line_ + lines;
    offset_ = offset;
    return line_;
}

Element::Element(pugi::xml_node node, XmlSource& source)
    : node_(node), source_(source), line_(source.line_at(node.offset_debug())) {}

void Element::fault(std::string message) {
    is_faulty_ = true;
    source_.fault(line_, std::move(message));
}

void Element::allow(std::string_view known) {
    for (const pugi::xml_attribute attribute : node_.attributes()) {
        const std::string_view name = attribute.name();
        if (source_.has_too_many_faults()) {
            return;
        }
        if (!is_listed(known, name)) {
            has_unknown_attribute_ = true;
            fault(cat('<', tag(), "> has no attribute ", quoted(name),
                      known.empty() ? "" : support::did_you_mean(name, support::split(known, ' '))));
        } else if (node_.attribute(attribute.name()) != attribute) {
            fault(cat(name, " is given twice; remove one"));
        }
    }
}

std::optional<std::size_t> Element::tag_among(Names tags) {
    const std::size_t index = std::ranges::find(tags, tag()) - tags.begin();
    if (index == tags.size()) {
        fault(cat("no element ", quoted(tag()), " can stand here", support::did_you_mean(tag(), tags)));
        return std::nullopt;
    }
    return index;
}

std::string_view Element::text(const char* attribute) {
    const pugi::xml_attribute found = node_.attribute(attribute);
    // An unknown attribute is most likely this one misspelt, and that has been reported.
    if (!found && !has_unknown_attribute_) {
        fault(cat('<', tag(), "> needs the attribute ", attribute));
    }
    return support::trim(found.value());
}

std::uint32_t Element::number(const char* attribute, std::string_view digits, int base) {
    const std::optional<std::uint32_t> value = parse_unsigned(digits, base);
    if (!value && has(attribute)) {
        fault(cat(attribute, '=', quoted(text(attribute)), " is not a ", base == 16 ? "hexadecimal" : "whole",
                  " number of up to 32 bits"));
    }
    return value.value_or(0);
}

std::uint32_t Element::decimal(const char* attribute, std::uint32_t least, std::uint32_t most) {
    const std::optional<std::uint32_t> value = parse_unsigned(text(attribute), 10);
    if (value && *value >= least && *value <= most) {
        return *value;
    }
    if (has(attribute)) {
        fault(cat(attribute, '=', quoted(text(attribute)), " is not a whole number from ", least, " to ", most));
    }
    return 0;
}

std::size_t Element::choice(const char* attribute, Names choices) {
    const std::string_view value = text(attribute);
    const auto found =
        std::ranges::find_if(choices, [&](std::string_view name) { return support::equal_ignoring_case(name, value); });
    if (found != choices.end()) {
        return found - choices.begin();
    }
    if (has(attribute)) {
        fault(cat(attribute, '=', quoted(value), " is none of ", support::join(choices, ", "),
                  support::did_you_mean(value, choices)));
    }
    return 0;
}

void Element::for_each_child(const std::function<void(Element&)>& visit) {
    for (const pugi::xml_node node : node_.children()) {
        if (source_.has_too_many_faults()) {
            return;
        }
        Element child(node, source_);
        if (node.type() == pugi::node_element) {
            visit(child);
        } else if (std::string_view(node.value()).find('=') != std::string_view::npos) {
            child.fault(cat("the text ", quoted(node.value()), " is no element; is a < missing?"));
        }
        is_faulty_ |= child.is_faulty_;
    }
}

void Element::allow_no_children() {
    for_each_child([&](Element& child) {
        child.fault(cat(quoted(child.tag()), " cannot stand inside <", tag(), ">; end line ", line_, " with />"));
    });
}

} // namespace catalog
