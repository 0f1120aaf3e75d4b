// Learning a feature space from labelled sites: profiles, selection by Student's t-test, and scaling.
#pragma once

#include "engine/encoding/feature_space.hpp"

namespace thiolscan {

/// Keeps the `select` features with the largest |t| among those of the first paper's encodings (all of them
/// if `select` is 0), and all features of the other encodings. `stepped` rounds the scales of counts so that
/// a model whose vectors are sites can be scored in integers.
FeatureSpace learn_features(const Examples& examples, std::span<const Encoding* const> encodings,
                            std::size_t window, std::size_t select, bool stepped = false);

/// The sum of the variances of the columns.
double total_variance(const Rows& rows);

} // namespace thiolscan
