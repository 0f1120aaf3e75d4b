// The significance tests of the first paper.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace thiolscan {

/// Fisher's exact test, two-sided, of `a` hits among `a_total` against `b` among `b_total`.
double fisher_exact(std::size_t a, std::size_t a_total, std::size_t b, std::size_t b_total);

/// Benjamini and Hochberg's adjusted p-values.
std::vector<double> false_discovery_rates(std::span<const double> p_values);

struct Anova {
    double f, p;
};

/// One-way, for two groups. NaN if a group is empty or nothing varies within them.
Anova one_way_anova(std::span<const double> a, std::span<const double> b);

double mean_of(std::span<const double> values);
double median_of(std::vector<double> values);

} // namespace thiolscan
