#include "commands.hpp"

int main(int argc, char** argv) {
    return n64asset::run_command_line({argv + 1, argv + argc});
}
