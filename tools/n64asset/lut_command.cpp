#include "commands.hpp"

namespace n64asset {

Command lut_command() {
    return {"lut",
            "Not built yet",
            {{"OUT", "", "The file to write"}},
            {{"lut out.png", "Write a file"}},
            [](const Arguments&, pipeline::Report&) { throw UsageError("not built yet"); }};
}

} // namespace n64asset
