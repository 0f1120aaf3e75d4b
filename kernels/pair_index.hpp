// An inverted index from each pair of words to the vectors that hold both.
#pragma once

#include "kernels/tile.hpp"

#include <bit>

namespace thiolscan::kernels {

/// Words are numbered from 1, and every site also has word 0, whose pair with another lists the vectors that
/// repeat that other. The lists of all of a site's pairs then name a vector d (d - 1) / 2 times, where d is
/// the dot product of their counts.
struct PairIndex {
    static constexpr std::size_t most_vectors = 1 << 15;
    static constexpr std::size_t overrun = 16; ///< postings that may be read beyond a list

    std::vector<std::uint64_t> held;     ///< a bit for each key that has a list
    std::vector<std::uint32_t> before;   ///< how many bits are set ahead of each part of `held`
    std::vector<std::uint32_t> starts;   ///< of each list in `postings`, and the end of the last
    std::vector<std::uint16_t> postings; ///< vectors, counted from `first`

    /// Of `count` vectors, at most `most_vectors`, from `first` on. Their sparse values must be counts.
    PairIndex(const Rows& vectors, std::size_t first, std::size_t count);

    /// The key of a pair is the triangle of its larger word plus the smaller one.
    static constexpr std::uint32_t triangle(std::size_t n) {
        return static_cast<std::uint32_t>(n * (n + 1) / 2);
    }
    static constexpr std::uint64_t bit_of(std::uint32_t key) { return std::uint64_t{1} << key % 64; }

    [[nodiscard]] std::uint64_t holds(std::uint32_t key) const { return held[key / 64] >> key % 64 & 1; }
    [[nodiscard]] std::uint32_t list_of(std::uint32_t key) const {
        return before[key / 64] +
               static_cast<std::uint32_t>(std::popcount(held[key / 64] & (bit_of(key) - 1)));
    }
};

} // namespace thiolscan::kernels
