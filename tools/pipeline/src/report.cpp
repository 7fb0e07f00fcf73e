#include "pipeline/report.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <tuple>

#include "catalog/catalog.hpp"
#include "pipeline/console.hpp"

namespace pipeline {

std::string_view name_of(Severity severity) {
    constexpr std::array<std::string_view, 3> names{"note", "warning", "error"};
    return names[static_cast<std::size_t>(severity)];
}

void Report::add(Severity severity, std::string where, std::string text) {
    const std::lock_guard lock(mutex_);
    messages_.push_back({severity, std::move(where), std::move(text)});
    errors_ += severity == Severity::error;
}

void Report::add(std::string_view where, const std::exception& fault) {
    if (const auto* failure = dynamic_cast<const Failure*>(&fault)) {
        error(failure->where(), failure->what());
    } else if (const auto* faults = dynamic_cast<const catalog::Error*>(&fault)) {
        for (const catalog::Finding& finding : faults->findings()) {
            error(finding.where, finding.message);
        }
    } else {
        error(std::string(where), dynamic_cast<const std::bad_alloc*>(&fault) ? "out of memory" : fault.what());
    }
}

std::size_t Report::errors() const {
    const std::lock_guard lock(mutex_);
    return errors_;
}

std::vector<Message> Report::messages() const {
    const std::lock_guard lock(mutex_);
    std::vector<Message> sorted = messages_;
    // Errors come last, where the user looks. Within a file, the shorter line number is the lower.
    const auto key = [](const Message& m) {
        const std::string_view where = m.where;
        return std::tuple(m.severity, where.substr(0, where.rfind(':')), where.size(), where, std::string_view(m.text));
    };
    std::sort(sorted.begin(), sorted.end(), [&](const Message& a, const Message& b) { return key(a) < key(b); });
    const auto same = [&](const Message& a, const Message& b) { return key(a) == key(b); };
    sorted.erase(std::unique(sorted.begin(), sorted.end(), same), sorted.end());
    return sorted;
}

int run_and_print(const std::function<void(Report&)>& command) {
    Report report;
    try {
        command(report);
    } catch (const std::exception& fault) {
        report.add("n64asset", fault);
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        report.error("standard output", "cannot write it");
        std::clearerr(stdout);
    }
    for (const Message& message : report.messages()) {
        print(message);
    }
    return report.errors() == 0 ? 0 : 1;
}

} // namespace pipeline
