// The classifiers that the first paper compares with the SVM. They score test sites but make no model file.
// Both weight the classes equally, and a score above 0 calls a site.
#pragma once

#include "kernels/tile.hpp"

#include <array>

namespace thiolscan {

/// The values of k that are searched.
inline constexpr std::array<std::size_t, 4> neighbour_counts{1, 5, 25, 125};

/// For each of `neighbour_counts`, the vote of that many nearest training sites by Euclidean distance. Sites
/// that tie with the last one vote too.
std::vector<std::vector<double>>
nearest_neighbours(const kernels::Rows& training, const std::vector<bool>& labels, const kernels::Rows& test);

/// 300 trees from XGBoost in its random-forest mode.
std::vector<double> random_forest(const kernels::Rows& training, const std::vector<bool>& labels,
                                  const kernels::Rows& test, std::uint64_t seed);

} // namespace thiolscan
