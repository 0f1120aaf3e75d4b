// Random numbers that are the same for a seed with every standard library, which std::shuffle's are not.
#pragma once

#include <cstdint>
#include <numeric>
#include <random>
#include <vector>

namespace thiolscan {

/// Each use has a stream of its own, so that none is correlated with another.
enum class Stream : std::uint8_t { folds, negatives, committee, budget, bootstrap, labels, residues, sample };

class Random {
public:
    Random(std::uint64_t seed, Stream stream, std::uint64_t index = 0)
        : engine_((seed * 64 + static_cast<std::uint64_t>(stream)) * 0x9E3779B97F4A7C15ULL + index) {}

    /// Uniform, but for a bias of `bound` in 2^64.
    std::size_t below(std::size_t bound) { return engine_() % bound; }

    template <class Range>
    void shuffle(Range& items) {
        for (std::size_t i = items.size(); i > 1; --i)
            std::swap(items[i - 1], items[below(i)]);
    }

    std::vector<std::size_t> permutation(std::size_t size) {
        std::vector<std::size_t> order(size);
        std::iota(order.begin(), order.end(), 0);
        shuffle(order);
        return order;
    }

private:
    std::mt19937_64 engine_;
};

} // namespace thiolscan
