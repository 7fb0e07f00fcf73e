// The artists' steps: one list, under the names that both command-line flags and recipes use.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "n64texconv/base.hpp"

namespace n64texconv {

/// What a step is, for parsers and help texts.
struct StepInfo {
    std::string_view name;     ///< Such as "chroma-key".
    std::string_view argument; ///< Such as "RRGGBB". "FILE" names a file; a switch has none.
    std::string_view help;
    bool changes_color = false; ///< Recipes spare I and IA textures from these unless told otherwise.
    bool whole_tlut = false;    ///< On CI textures it acts on the TLUT, and so on all that share it.
};

/// Every step, in the order in which they act.
std::span<const StepInfo> step_list();

/// Gives the bytes of a file that a step names. What it throws passes through.
using FileLoader = std::function<Bytes(std::string_view name)>;

/// The settings for one texture. Copies are cheap and share the files that were loaded.
class Steps {
public:
    /// Sets one step from its text; a switch takes "true" or "false". Throws Error for an unknown name, a bad value
    /// or a bad file.
    void set(std::string_view name, std::string_view value, const FileLoader& load);

    /// Takes every step that `later` sets, in place of ours.
    void merge(const Steps& later);

    /// Throws Error for steps that contradict each other, or that need one that is not set.
    void check() const;

    bool empty() const { return settings_ == nullptr; }

    struct Settings;
    const Settings& settings() const;

private:
    std::shared_ptr<const Settings> settings_;
};

} // namespace n64texconv
