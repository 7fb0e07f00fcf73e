// The table of steps, and the reading of their values.
#include "steps/settings.hpp"
#include "support/spelling.hpp"

namespace n64texconv {
namespace {

using support::cat;

struct Value {
    std::string_view text;
    const FileLoader& load;
};

[[noreturn]] void expected(const Value& value, std::string_view what) {
    throw Error(cat("expected ", what, ", not '", value.text.substr(0, 80), '\''));
}

template <std::size_t count>
std::size_t one_of(const Value& value, const std::array<std::string_view, count>& words) {
    const auto index = support::nearest_index(value.text, words, 0);
    if (!index) {
        expected(value, cat("one of ", support::join(words, ", ")));
    }
    return *index;
}

bool parse_switch(const Value& value) {
    return one_of<6>(value, {"true", "false", "yes", "no", "on", "off"}) % 2 == 0;
}

template <int low, int high>
int parse_integer(const Value& value) {
    const auto number = support::parse_number<int>(value.text);
    if (!number || *number < low || *number > high) {
        expected(value, cat("a whole number from ", low, " to ", high));
    }
    return *number;
}

float parse_fraction(const Value& value) {
    const auto number = support::parse_number<float>(value.text);
    if (!number || !(*number >= 0 && *number <= 1)) {
        expected(value, "a number from 0 to 1");
    }
    return *number;
}

Effort parse_effort(const Value& value) {
    return static_cast<Effort>(one_of<3>(value, {"fast", "default", "best"}));
}

Dither parse_dither(const Value& value) {
    return static_cast<Dither>(one_of<4>(value, {"default", "none", "ordered", "floyd-steinberg"}));
}

struct Step {
    StepInfo info;
    void (*read)(Settings&, const Value&);
    void (*copy)(Settings&, const Settings&);
};

template <auto member, auto parse>
constexpr Step step(StepInfo info) {
    return {info, [](Settings& to, const Value& value) { to.*member = parse(value); },
            [](Settings& to, const Settings& from) { to.*member = from.*member; }};
}

constexpr std::array steps{
    step<&Settings::new_size, parse_switch>({"new-size", "", "The C code expects this texture's new size"}),
    step<&Settings::colors, parse_integer<1, 256>>({"colors", "N", "Use at most N entries of the TLUT", false, true}),
    step<&Settings::keep_palette, parse_switch>(
        {"keep-palette", "", "Leave the original TLUT as it is and map to it", false, true}),
    step<&Settings::effort, parse_effort>(
        {"effort", "fast|default|best", "How long to search for a palette", false, true}),
    step<&Settings::dither, parse_dither>(
        {"dither", "default|none|ordered|floyd-steinberg", "How to dither", false, true}),
    step<&Settings::dither_strength, parse_fraction>({"dither-strength", "0..1", "How much to dither", false, true}),
};

constexpr auto infos = [] {
    std::array<StepInfo, steps.size()> out;
    std::transform(steps.begin(), steps.end(), out.begin(), [](const Step& each) { return each.info; });
    return out;
}();

std::size_t find_step(std::string_view name) {
    std::array<std::string_view, steps.size()> names;
    std::transform(infos.begin(), infos.end(), names.begin(), [](const StepInfo& info) { return info.name; });
    const auto index = support::nearest_index(name, names, 0);
    if (!index) {
        throw Error(cat("there is no step '", name, '\'', support::did_you_mean(name, names)));
    }
    return *index;
}

} // namespace

std::span<const StepInfo> step_list() {
    return infos;
}

void Steps::set(std::string_view name, std::string_view value, const FileLoader& load) {
    const std::size_t index = find_step(name);
    auto changed = std::make_shared<Settings>(settings());
    steps[index].read(*changed, {support::trim(value), load});
    changed->given |= std::uint64_t{1} << index;
    settings_ = std::move(changed);
}

void Steps::merge(const Steps& later) {
    if (empty() || later.empty()) {
        settings_ = empty() ? later.settings_ : settings_;
        return;
    }
    auto merged = std::make_shared<Settings>(*settings_);
    for (std::size_t i = 0; i < steps.size(); ++i) {
        if ((later.settings_->given >> i & 1) != 0) {
            steps[i].copy(*merged, *later.settings_);
        }
    }
    merged->given |= later.settings_->given;
    settings_ = std::move(merged);
}

void Steps::check() const {
    if (settings().keep_palette && settings().colors != 0) {
        throw Error("keep-palette and colors contradict each other; leave one out");
    }
}

const Settings& Steps::settings() const {
    static const Settings none;
    return empty() ? none : *settings_;
}

} // namespace n64texconv
