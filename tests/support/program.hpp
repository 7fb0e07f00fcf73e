// Running our programs in scratch folders, as a user would.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "n64texconv/base.hpp"

namespace test {

/// A folder that is removed with this object. Paths count from it.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    std::string path(const std::string& below = "") const;
    void write(const std::string& name, n64texconv::ByteView bytes) const; ///< Makes its folders.
    void write(const std::string& name, std::string_view text) const;
    n64texconv::Bytes read(const std::string& name) const; ///< Throws if it is missing.
    std::string text(const std::string& name) const;
    bool has(const std::string& name) const;
    void remove(const std::string& name) const;

    /// The bytes that an .inc.c file spells, read without n64texconv.
    n64texconv::Bytes array(const std::string& name) const;

    /// Every file below a folder, sorted, counting from that folder.
    std::vector<std::string> files(const std::string& folder = "") const;

private:
    std::string root_;
};

struct Outcome {
    int status = 0; ///< Minus the signal, if one ended it.
    std::string out;
    std::string err;
};

/// A running program. A bare name is one of ours if there is such a one, and is otherwise looked up in PATH.
class Process {
public:
    /// `prepare` runs in the child before the program does.
    Process(const Scratch& folder, std::vector<std::string> words, const std::function<void()>& prepare = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    int id() const { return id_; }
    Outcome so_far() const;
    Outcome wait();

private:
    Scratch logs_;
    int id_ = 0;
};

Outcome run(const Scratch& folder, std::vector<std::string> words, const std::function<void()>& prepare = {});

} // namespace test
