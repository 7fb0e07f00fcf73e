// The text files of a project: reading them, checking the names in them, and reporting their faults.
#pragma once

#include "catalog/game.hpp"

namespace catalog {

/// Collects findings up to limits::findings, and then one that says that there are more.
class Findings {
public:
    void add(std::string where, std::string message);
    void add(const std::string& path, std::size_t line, std::string message);

    bool empty() const { return list_.empty(); }
    bool full() const;

    /// Moves the findings to the end of `all`.
    void move_to(std::vector<Finding>& all);

    /// Throws Error if there are any.
    void raise();

private:
    std::vector<Finding> list_;
};

[[noreturn]] void fail(std::string where, std::string message);

/// A file as UTF-8 with \n for line ends, or nothing if it does not exist. Throws Error if it is no text or too long.
std::optional<std::string> read_text(const std::string& path, const ReadFile& read);

/// Like read_text, but a missing file is an Error too, which ends in `remedy`.
std::string require_text(const std::string& path, const ReadFile& read, std::string_view remedy);

/// A user's text for a message: in quotes, shortened, and without control characters.
std::string quoted(std::string_view text);

/// Why `name` cannot be part of a path that we write to, such as "has a slash in it". Empty if it can.
std::string name_fault(std::string_view name, std::size_t max_length);

/// A number with or without 0x before it, which makes it hexadecimal whatever `base` is.
std::optional<std::uint32_t> parse_unsigned(std::string_view text, int base);

} // namespace catalog
