#include <map>
#include <set>

#include <yaml-cpp/yaml.h>

#include "plan/recipes.hpp"
#include "state/hash.hpp"
#include "support/spelling.hpp"

namespace pipeline {
namespace {

using namespace n64texconv;
using support::cat;

constexpr std::size_t max_globs = 20'000;

class Parser {
public:
    Parser(const std::string& path, const FileLoader& load, Report& report)
        : path_(path), load_(load), report_(report) {}

    std::string where(const YAML::Mark& mark) const { return cat(path_, ':', std::max(mark.line, 0) + 1); }

    std::optional<std::vector<Rule>> document(const YAML::Node& root) {
        std::vector<Rule> rules;
        if (root.IsNull()) {
            return rules;
        }
        bool has_version = false;
        const bool sound = each_key(root, {"version", "rules"}, [&](const std::string& key, const YAML::Node& value) {
            if (key == "version") {
                has_version = true;
                check_version(value);
            } else if (!value.IsSequence() && !value.IsNull()) {
                throw Error("'rules' takes a list; start each rule with '- match:'");
            } else {
                for (const YAML::Node& node : value) {
                    rules.push_back(rule(node));
                }
            }
        });
        if (sound && !has_version) {
            report_.error(where(root.Mark()),
                          cat("the format version is missing; add 'version: ", recipes_version, '\''));
        }
        return sound && has_version ? std::optional(std::move(rules)) : std::nullopt;
    }

private:
    using Action = std::function<void(const std::string& key, const YAML::Node& value)>;

    /// Takes keys in either letter case, with _ for -. Says whether there was no fault.
    bool each_key(const YAML::Node& map, const std::vector<std::string_view>& known, const Action& action) {
        if (!map.IsMap()) {
            report_.error(where(map.Mark()), cat("expected keys and values, such as '", known.front(), ": ...'"));
            return false;
        }
        bool sound = true;
        std::set<std::string> seen;
        for (const auto& pair : map) {
            sound &= report_.attempt(where(pair.first.Mark()), [&] {
                std::string key = support::lower(pair.first.Scalar());
                std::replace(key.begin(), key.end(), '_', '-');
                if (std::find(known.begin(), known.end(), key) == known.end()) {
                    throw Error(cat("unknown key '", pair.first.Scalar(), '\'', support::did_you_mean(key, known)));
                }
                if (!seen.insert(key).second) {
                    throw Error(cat('\'', key, "' is given twice; is a '-' missing before a new rule?"));
                }
                action(key, pair.second);
            });
            if (++keys_ > max_globs * 4) {
                throw Failure(path_, "too many keys");
            }
        }
        return sound;
    }

    static const std::string& scalar(std::string_view key, const YAML::Node& value) {
        if (!value.IsScalar() || value.Scalar().empty()) {
            throw Error(cat('\'', key, "' takes one value; put it in quotes if it starts with #, * or ["));
        }
        return value.Scalar();
    }

    static bool truth(std::string_view key, const YAML::Node& value) {
        bool result = false;
        if (!YAML::convert<bool>::decode(value, result)) {
            throw Error(cat('\'', key, "' takes true or false"));
        }
        return result;
    }

    static void check_version(const YAML::Node& value) {
        if (support::parse_number<int>(scalar("version", value)) != recipes_version) {
            throw Error(cat("this n64asset reads recipes of version ", recipes_version, ", not ", value.Scalar()));
        }
    }

    /// Loads each file once, however many rules name it.
    const Setting& setting(std::size_t step, const YAML::Node& value) {
        const StepInfo& info = step_list()[step];
        const std::string text =
            info.argument.empty() ? (truth(info.name, value) ? "true" : "false") : scalar(info.name, value);
        const std::string description = cat(info.name, ": ", text);
        if (const auto found = settings_.find(description); found != settings_.end()) {
            return found->second;
        }
        Setting made{step, {}, description, hash_of(description)};
        made.alone.set(info.name, text, [&](std::string_view name) {
            Bytes bytes = load_(name);
            made.hash = hash_of(bytes, made.hash);
            return bytes;
        });
        return settings_.emplace(description, std::move(made)).first->second;
    }

    void add_globs(Rule& rule, const YAML::Node& value) {
        const auto add = [&](const YAML::Node& node) {
            if (++globs_ > max_globs) {
                throw Error(cat("too many patterns; the limit is ", max_globs));
            }
            rule.globs.emplace_back(scalar("match", node));
        };
        if (value.IsSequence()) {
            std::for_each(value.begin(), value.end(), add);
        } else {
            add(value);
        }
    }

    Rule rule(const YAML::Node& node) {
        std::vector<std::string_view> known{"match", "grey"};
        const std::size_t first_step = known.size();
        for (const StepInfo& step : step_list()) {
            known.push_back(step.name);
        }
        Rule rule{where(node.Mark())};
        rule.broken = !each_key(node, known, [&](const std::string& key, const YAML::Node& value) {
            if (key == "match") {
                add_globs(rule, value);
            } else if (key == "grey") {
                rule.grey = truth(key, value);
            } else {
                rule.settings.push_back(
                    setting(std::find(known.begin(), known.end(), key) - known.begin() - first_step, value));
            }
        });
        if (!rule.broken && (rule.globs.empty() || rule.settings.empty())) {
            report_.error(rule.where, "a rule needs 'match' and at least one step");
            rule.broken = true;
        }
        return rule;
    }

    const std::string& path_;
    const FileLoader& load_;
    Report& report_;
    std::map<std::string, Setting> settings_;
    std::size_t globs_ = 0; // Aliases can repeat a list many times over, so these two are counted.
    std::size_t keys_ = 0;
};

} // namespace

std::optional<std::vector<Rule>> parse_recipes(std::string_view text, const std::string& path, const FileLoader& load,
                                               Report& report) {
    if (text.size() > max_recipes_size) {
        report.error(path, cat("too large: the limit is ", max_recipes_size >> 20, " MiB"));
        return std::nullopt;
    }
    Parser parser(path, load, report);
    try {
        return parser.document(YAML::Load(std::string(text)));
    } catch (const YAML::Exception& fault) {
        const bool is_alias =
            fault.msg.find("alias") != std::string::npos || fault.msg.find("anchor") != std::string::npos;
        report.error(parser.where(fault.mark), cat("not valid YAML: ", fault.msg,
                                                   is_alias ? "; put a pattern that starts with * in quotes" : ""));
        return std::nullopt;
    }
}

} // namespace pipeline
