// Moving entries to where they serve their dithered texels best.
#pragma once

#include "quantize/menu.hpp"

namespace n64texconv::quantizer {

/// The slope and the curvature of the error of one entry's texels, as the entry moves.
class Pull {
public:
    /// Counts `weight` texels that miss by `error` and were chosen with `lean`. `stiffness` is 1, or more where their
    /// neighbours have the same entry and would move with them.
    N64ASSET_KERNEL void add(const Matrix& visibility, Quad error, Quad lean, float stiffness, float weight = 1) {
        slope_ += (error + visibility * (error - lean)) * weight;
        for (int i = 0; i < channels; ++i) {
            curvature_.rows[i] += visibility.rows[i] * (stiffness * weight);
        }
        weight_ += weight;
    }

    float weight() const { return weight_; }

    /// The best place for `entry`, which may be where it is. `drift` is how far the texels around have moved since
    /// they were counted.
    Entry applied_to(const Entry& entry, Quad drift, const Space& space) const;

private:
    Quad slope_{};
    Matrix curvature_;
    float weight_ = 0;
};

/// Moves each entry as its pull says.
void refit_entries(std::span<const Pull> pulls, std::span<Entry> entries, const Space& space);

} // namespace n64texconv::quantizer
