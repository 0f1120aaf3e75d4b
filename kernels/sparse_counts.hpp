// The decision function for machines whose features are all word counts, such as triplets.
//
// Dot products d_i are then small integers, and nearly all of them are 0 or 1. With K(x, s_i) written as
// u(x) v(s_i) phi(d_i), and w_i = a_i v(s_i) holding the precomputed norms,
//
//     sum_i w_i phi(d_i) = phi(0) sum_i w_i + (phi(1) - phi(0)) sum_i w_i d_i + sum_i w_i bend(d_i).
//
// The first sum is a constant and the second is one table entry for each word of the site. bend(d) is what
// phi has beyond that straight line, so the third needs only the vectors that share two or more words with
// the site. An inverted index of pairs of words finds just those. Nothing is approximated, and all of it is
// double precision.
#pragma once

#include "kernels/machine.hpp"
#include "kernels/pair_index.hpp"

#include <optional>

namespace thiolscan::kernels {

struct SparseCounts {
    static constexpr std::size_t largest_product = 1023;
    static constexpr std::size_t step = 4; ///< vectors that are added side by side

    struct Block {
        PairIndex index;
        std::vector<double> weights; ///< and `step` spare ones of 0
    };

    std::vector<Block> blocks;
    std::vector<double> linear;  ///< by column
    std::vector<double> factors; ///< u(x), by the squared norm of x
    std::vector<double> bends;   ///< by d (d - 1) / 2
    double constant = 0;
    double rho = 0;

    /// Empty unless the vectors are counts of up to `most_words`, share at most `most_shared` words with each
    /// other on average, and give at most `largest_product` with a site.
    static std::optional<SparseCounts> compile(const Machine& machine, std::size_t most_words,
                                               double most_shared);

    void decide(const Tile& tile, std::span<double> scores) const;
};

} // namespace thiolscan::kernels
