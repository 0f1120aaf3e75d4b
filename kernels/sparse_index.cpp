// Builds the inverted index and the tables of sparse_counts.hpp.
#include "kernels/sparse_counts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace thiolscan::kernels {
namespace {

constexpr std::size_t block_size = 16384;

SparseCounts::Block index_block(const Rows& vectors, std::size_t first, std::span<const double> weights) {
    SparseCounts::Block block{.weights = {weights.begin(), weights.end()}};
    constexpr std::size_t run = std::tuple_size_v<SparseCounts::Run>;
    block.weights.resize(round_up(weights.size(), 64 * SparseCounts::fold));
    std::vector<std::size_t> lengths(vectors.sparse_width);
    for (std::size_t i = 0; i < weights.size(); ++i)
        for (const Rows::Entry& entry : vectors.sparse_of(first + i))
            lengths[entry.column] += static_cast<std::size_t>(entry.value);
    block.starts.push_back(0);
    for (const std::size_t length : lengths)
        block.starts.push_back(block.starts.back() + static_cast<std::uint32_t>(round_up(length, run) / run));

    // The filling points at spare counters behind the real ones, a different one each so that none waits.
    block.postings.resize(block.starts.back());
    for (std::size_t i = 0; i < block.postings.size() * run; ++i)
        block.postings[i / run][i % run] = static_cast<std::uint16_t>(block.weights.size() + i % 64);
    std::vector<std::size_t> filled(lengths.size());
    for (std::size_t i = 0; i < weights.size(); ++i) {
        for (const Rows::Entry& entry : vectors.sparse_of(first + i)) {
            for (auto copies = static_cast<int>(entry.value); copies > 0; --copies) {
                const std::size_t place = filled[entry.column]++;
                block.postings[block.starts[entry.column] + place / run][place % run] =
                    static_cast<std::uint16_t>(i);
            }
        }
    }
    return block;
}

} // namespace

std::optional<SparseCounts> SparseCounts::compile(const Machine& machine, std::size_t most_words,
                                                  double most_shared) {
    const Kernel& kernel = machine.kernel;
    const Rows& vectors = machine.vectors;
    double largest_count = 1;
    std::vector<double> shares(vectors.sparse_width);
    for (const Rows::Entry& entry : vectors.entries) {
        shares[entry.column] += entry.value / static_cast<double>(vectors.size());
        if (!entry.is_count())
            return {};
        largest_count = std::max(largest_count, entry.value);
    }
    const double mean_product = std::inner_product(shares.begin(), shares.end(), shares.begin(), 0.0);
    const bool rbf = kernel.type == KernelType::rbf;
    const double largest_product = largest_count * static_cast<double>(most_words);
    if (kernel.type == KernelType::linear || vectors.dense_width > 0 || largest_product > 255 ||
        mean_product > most_shared || (rbf && 2 * kernel.gamma * largest_product > 600))
        return {};

    const auto phi = [&](double product) {
        return rbf ? std::exp(2 * kernel.gamma * product)
                   : std::pow(kernel.gamma * product + kernel.coef0, kernel.degree);
    };
    SparseCounts out{.linear = std::vector<double>(vectors.sparse_width), .rho = machine.rho};
    const double rise = phi(1) - phi(0);
    for (std::size_t product = 2; product <= static_cast<std::size_t>(largest_product); ++product)
        out.bend[product] = phi(static_cast<double>(product)) - phi(0) - rise * static_cast<double>(product);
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
    for (std::size_t first = 0; first < weights.size(); first += block_size)
        out.blocks.push_back(index_block(
            vectors, first, std::span(weights).subspan(first, std::min(block_size, weights.size() - first))));
    return out;
}

} // namespace thiolscan::kernels
