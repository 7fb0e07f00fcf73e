// Checked access to an XML element.
#pragma once

#include <pugixml.hpp>

#include "source.hpp"

namespace catalog {

/// The text of a descriptor, and where its faults go.
class XmlSource {
public:
    XmlSource(std::string_view text, const std::string& path, Findings& faults)
        : text_(text), path_(path), faults_(faults) {}

    /// Quick while the offsets ascend.
    std::size_t line_at(std::size_t offset);

    void fault(std::size_t line, std::string message) { faults_.add(path_, line, std::move(message)); }
    bool has_too_many_faults() const { return faults_.full(); }

private:
    std::string_view text_;
    const std::string& path_;
    Findings& faults_;
    std::size_t offset_ = 0;
    std::size_t line_ = 1;
};

using Names = std::span<const std::string_view>;

/// Reading an attribute that is missing or wrong reports a fault and gives an empty value or 0.
class Element {
public:
    Element(pugi::xml_node node, XmlSource& source);

    std::string_view tag() const { return node_.name(); }
    std::size_t line() const { return line_; }
    bool is_faulty() const { return is_faulty_; }
    void fault(std::string message);

    /// Reports every attribute that is repeated or not in `known`, a list with spaces between the names.
    void allow(std::string_view known);

    /// The position of the tag among `tags`; any other tag is a fault.
    std::optional<std::size_t> tag_among(Names tags);

    bool has(const char* attribute) const { return !node_.attribute(attribute).empty(); }
    std::string_view text(const char* attribute);
    std::uint32_t hexadecimal(const char* attribute) { return number(attribute, text(attribute), 16); }
    std::uint32_t decimal(const char* attribute, std::uint32_t least, std::uint32_t most);

    /// Reads `digits`, which are part of the value of `attribute`.
    std::uint32_t number(const char* attribute, std::string_view digits, int base);

    /// The position of the value among `choices`, in either letter case.
    std::size_t choice(const char* attribute, Names choices);

    /// Calls `visit` with each child element. Text with attributes in it is a fault: an element without its <.
    void for_each_child(const std::function<void(Element&)>& visit);
    void allow_no_children();

private:
    pugi::xml_node node_;
    XmlSource& source_;
    std::size_t line_;
    bool is_faulty_ = false;
    bool has_unknown_attribute_ = false;
};

} // namespace catalog
