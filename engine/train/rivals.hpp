// The classifiers that the first paper compares with the SVM. They score test sites but make no model file.
// Both weight the classes equally, and a score above 0 calls a site.
#pragma once

#include "kernels/tile.hpp"

namespace thiolscan {

/// A vote of the nearest training sites by Euclidean distance. Their number is the square root of all, and
/// sites that tie with the last one vote too.
std::vector<double> nearest_neighbours(const kernels::Rows& training, const std::vector<bool>& labels,
                                       const kernels::Rows& test);

/// 300 trees from XGBoost in its random-forest mode.
std::vector<double> random_forest(const kernels::Rows& training, const std::vector<bool>& labels,
                                  const kernels::Rows& test, std::uint64_t seed);

} // namespace thiolscan
