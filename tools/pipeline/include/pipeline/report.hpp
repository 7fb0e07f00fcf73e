// What a run has to tell the user.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <stdexcept>
#include <string>
#include <vector>

namespace pipeline {

/// A fault that lies with one file.
class Failure : public std::runtime_error {
public:
    Failure(std::string where, const std::string& message) : std::runtime_error(message), where_(std::move(where)) {}
    const std::string& where() const { return where_; }

private:
    std::string where_;
};

/// A write that failed. The next one would fail too, so it ends the run.
class WriteFailure : public Failure {
public:
    using Failure::Failure;
};

enum class Severity : std::uint8_t { note, warning, error };

std::string_view name_of(Severity severity);

struct Message {
    Severity severity = Severity::error;
    std::string where; ///< A file, perhaps with a line.
    std::string text;
};

/// Collects messages from any thread.
class Report {
public:
    void add(Severity severity, std::string where, std::string text);
    void note(std::string where, std::string text) { add(Severity::note, std::move(where), std::move(text)); }
    void warn(std::string where, std::string text) { add(Severity::warning, std::move(where), std::move(text)); }
    void error(std::string where, std::string text) { add(Severity::error, std::move(where), std::move(text)); }

    /// Runs `work`, and turns a fault in the input into an error, at `where` unless it knows its own place.
    /// Says whether there was none. A WriteFailure passes through.
    template <class Work>
    bool attempt(std::string_view where, Work&& work) {
        try {
            work();
            return true;
        } catch (const WriteFailure&) {
            throw;
        } catch (const std::exception& fault) {
            add(where, fault);
            return false;
        }
    }

    /// Records an exception as one or more errors.
    void add(std::string_view where, const std::exception& fault);

    std::size_t errors() const;

    /// The messages, without repeats, ordered by file whatever the threads did.
    std::vector<Message> messages() const;

private:
    mutable std::mutex mutex_;
    std::vector<Message> messages_;
    std::size_t errors_ = 0;
};

/// Runs a command, prints its messages to stderr, and gives the exit status: 1 after an error, else 0.
int run_and_print(const std::function<void(Report&)>& command);

} // namespace pipeline
