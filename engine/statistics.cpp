#include "engine/statistics.hpp"

#include <boost/math/distributions/fisher_f.hpp>

#include <algorithm>
#include <numeric>

namespace thiolscan {

double fisher_exact(std::size_t a, std::size_t a_total, std::size_t b, std::size_t b_total) {
    const auto log_choose = [](std::size_t n, std::size_t k) {
        const auto log_factorial = [](std::size_t count) {
            return std::lgamma(static_cast<double>(count) + 1);
        };
        return log_factorial(n) - log_factorial(k) - log_factorial(n - k);
    };
    const std::size_t hits = a + b;
    const auto log_probability = [&](std::size_t in_a) {
        return log_choose(a_total, in_a) + log_choose(b_total, hits - in_a) -
               log_choose(a_total + b_total, hits);
    };
    // All tables with these margins that are no likelier than the one seen, allowing for rounding.
    const double seen = log_probability(a) + 1e-7;
    double sum = 0;
    for (std::size_t in_a = hits - std::min(hits, b_total); in_a <= std::min(hits, a_total); ++in_a)
        if (const double value = log_probability(in_a); value <= seen)
            sum += std::exp(value);
    return std::min(sum, 1.0);
}

std::vector<double> false_discovery_rates(std::span<const double> p_values) {
    std::vector<std::size_t> order(p_values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return p_values[i]; });
    std::vector<double> rates(order.size());
    double least = 1;
    for (std::size_t rank = order.size(); rank > 0; --rank)
        rates[order[rank - 1]] = least = std::min(
            least, p_values[order[rank - 1]] * static_cast<double>(order.size()) / static_cast<double>(rank));
    return rates;
}

Anova one_way_anova(std::span<const double> a, std::span<const double> b) {
    double within = 0;
    for (const std::span<const double> group : {a, b})
        for (const double mean = mean_of(group); const double value : group)
            within += (value - mean) * (value - mean);
    if (a.empty() || b.empty() || !(within > 1e-20))
        return {NAN, NAN};
    const auto count = static_cast<double>(a.size() + b.size());
    const double between =
        static_cast<double>(a.size() * b.size()) / count * std::pow(mean_of(a) - mean_of(b), 2);
    const double f = between / (within / (count - 2));
    return {f, cdf(complement(boost::math::fisher_f(1, count - 2), f))};
}

double mean_of(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double median_of(std::vector<double> values) {
    std::ranges::sort(values);
    return values.empty() ? NAN : (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

} // namespace thiolscan
