// The first paper's sampling of negatives.
#pragma once

#include "engine/examples.hpp"

namespace thiolscan {

/// Keeps all positives and, within each protein, up to `per_positive` random negatives for each of them
/// (rounded up). Keeps everything if `per_positive` is 0.
Examples sample_negatives(const Examples& examples, double per_positive, std::uint64_t seed);

} // namespace thiolscan
