#include "commands.hpp"

int main(int argc, char** argv) {
    std::vector<std::string> words{"extract"};
    words.insert(words.end(), argv + 1, argv + argc);
    return n64asset::run_command_line(std::move(words));
}
