// The decision function for machines whose features are all word counts, such as triplets.
//
// Dot products d_i are then small integers, and nearly all of them are 0 or 1. With K(x, s_i) written as
// u(x) v(s_i) phi(d_i), and w_i = a_i v(s_i) holding the precomputed norms,
//
//     sum_i w_i phi(d_i) = phi(0) sum_i w_i + (phi(1) - phi(0)) sum_i w_i d_i + sum_i w_i bend(d_i).
//
// The first sum is a constant and the second is one table entry for each word of the site. bend(d) is what
// phi has beyond that straight line, so the third needs only the vectors that share two or more words with
// the site. An inverted index finds them. Nothing is approximated, and all of it is double precision.
#pragma once

#include "kernels/machine.hpp"

#include <array>
#include <optional>

namespace thiolscan::kernels {

struct SparseCounts {
    using Run = std::array<std::uint16_t, 8>; ///< lists of vectors are filled up to whole runs
    static constexpr std::size_t ahead = 12;  ///< runs that are fetched before their turn
    static constexpr std::size_t fold = 2;    ///< counters that are searched as one

    /// The vectors are split so that their numbers fit in 16 bits and their counters in the first cache.
    struct Block {
        std::vector<double> weights;
        std::vector<std::uint32_t> starts; ///< by column, into `postings`
        Aligned<Run> postings;             ///< the vectors that hold the word, once for each time
    };

    std::vector<Block> blocks;
    std::vector<double> linear;  ///< by column
    std::vector<double> factors; ///< u(x), by the squared norm of x
    std::array<double, 256> bend{};
    double constant = 0;
    double rho = 0;

    /// Empty unless the vectors are counts, share at most `most_shared` words with each other on average, and
    /// give dot products below 256 with a site of `most_words`.
    static std::optional<SparseCounts> compile(const Machine& machine, std::size_t most_words,
                                               double most_shared);

    void decide(const Tile& tile, std::span<double> scores) const;
};

} // namespace thiolscan::kernels
