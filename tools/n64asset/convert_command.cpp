#include "commands.hpp"

namespace n64asset {

Command convert_command() {
    return {"convert",
            "Not built yet",
            {{"OUT", "", "The file to write"}},
            {{"convert out.png", "Write a file"}},
            [](const Arguments&, pipeline::Report&) { throw UsageError("not built yet"); }};
}

} // namespace n64asset
