// What is lost or at risk when a picture becomes a texture.
#pragma once

#include "review/review.hpp"

namespace pipeline {

struct Comparison {
    n64texconv::Encoding encoding;
    const n64texconv::Picture& source;
    const n64texconv::Picture& result;
    const n64texconv::Picture* original; ///< Null for a new texture.
    bool quantized;
    bool has_steps; ///< Then the result is meant to differ from the source.
};

/// Sets the error, for a direct format, and adds the remarks.
void remark_on(Change& change, const Comparison& comparison);

} // namespace pipeline
