// Decides whether a machine suits the kernel of sparse_counts.hpp, and builds its tables.
#include "kernels/sparse_counts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace thiolscan::kernels {

std::optional<SparseCounts> SparseCounts::compile(const Machine& machine, std::size_t most_words,
                                                  double most_shared) {
    const Kernel& kernel = machine.kernel;
    const Rows& vectors = machine.vectors;
    if (kernel.type == KernelType::linear || vectors.dense_width > 0)
        return {};
    constexpr double most_postings = 30e6;
    double largest_count = 1;
    std::vector<double> shares(vectors.sparse_width);
    std::vector<double> squares(vectors.sparse_width);
    for (std::size_t i = 0; i < vectors.size(); ++i) {
        double words = 0; // an imported vector may have any number, and the index grows with its square
        for (const Rows::Entry& entry : vectors.sparse_of(i)) {
            words += std::max(entry.value, 1.0);
            if (!entry.is_count() || words > static_cast<double>(most_words))
                return {};
            shares[entry.column] += entry.value / static_cast<double>(vectors.size());
            largest_count = std::max(largest_count, entry.value);
            // A site that repeats this word reads so many postings for each of its pairs.
            squares[entry.column] += entry.value * entry.value;
            if (squares[entry.column] * PairIndex::triangle(most_words) > most_postings)
                return {};
        }
    }
    const double mean_product = std::inner_product(shares.begin(), shares.end(), shares.begin(), 0.0);
    const bool rbf = kernel.type == KernelType::rbf;
    const double reach = largest_count * static_cast<double>(most_words);
    if (reach > largest_product || mean_product > most_shared || (rbf && 2 * kernel.gamma * reach > 600))
        return {};

    const auto phi = [&](double product) {
        return rbf ? std::exp(2 * kernel.gamma * product)
                   : std::pow(kernel.gamma * product + kernel.coef0, kernel.degree);
    };
    SparseCounts out{.linear = std::vector<double>(vectors.sparse_width), .bends = {0}, .rho = machine.rho};
    const double rise = phi(1) - phi(0);
    for (std::uint32_t product = 2; product <= reach; ++product)
        out.bends.resize(PairIndex::triangle(product - 1) + 1, phi(product) - phi(0) - rise * product);
    for (std::size_t norm = 0; norm <= most_words * most_words; ++norm)
        out.factors.push_back(rbf ? std::exp(-kernel.gamma * static_cast<double>(norm)) : 1);

    std::vector<double> weights = machine.coefficients;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        if (rbf)
            weights[i] *= std::exp(-kernel.gamma * vectors.squared_norm(i));
        out.constant += weights[i] * phi(0);
        for (const Rows::Entry& entry : vectors.sparse_of(i))
            out.linear[entry.column] += weights[i] * entry.value * rise;
    }
    for (std::size_t first = 0; first < weights.size(); first += PairIndex::most_vectors) {
        const auto part =
            std::span(weights).subspan(first, std::min(PairIndex::most_vectors, weights.size() - first));
        out.blocks.push_back({PairIndex(vectors, first, part.size()), {part.begin(), part.end()}});
        out.blocks.back().weights.resize(part.size() + step);
    }
    return out;
}

} // namespace thiolscan::kernels
