#include "engine/train/sampling.hpp"

#include "engine/random.hpp"

#include <cmath>

namespace thiolscan {

Examples sample_negatives(const Examples& examples, double per_positive, std::uint64_t seed) {
    if (per_positive == 0)
        return examples;
    Random random(seed, Stream::negatives);
    std::vector<std::size_t> kept;
    for_each_protein(examples, [&](std::size_t first, std::size_t count) {
        std::vector<std::size_t> negatives;
        for (std::size_t i = first; i < first + count; ++i)
            (examples[i].label ? kept : negatives).push_back(i);
        random.shuffle(negatives);
        const double allowed = std::ceil(per_positive * static_cast<double>(count - negatives.size()));
        negatives.resize(static_cast<std::size_t>(std::min(allowed, static_cast<double>(negatives.size()))));
        kept.insert(kept.end(), negatives.begin(), negatives.end());
    });
    std::ranges::sort(kept);
    return pick(examples, kept);
}

} // namespace thiolscan
