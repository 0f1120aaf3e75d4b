#include "kernels/sparse_counts.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sparse_counts.cpp"
#include <hwy/foreach_target.h>

#include "kernels/bytes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace thiolscan::kernels::HWY_NAMESPACE {

HWY_INLINE void count_shared_words(const SparseCounts::Block& block, std::span<const Tile::Word> words,
                                   std::uint8_t* HWY_RESTRICT shared) {
    for (const Tile::Word word : words) {
        const std::uint16_t* const end = block.postings.data() + block.starts[word.column + 1];
        for (const std::uint16_t* run = block.postings.data() + block.starts[word.column]; run != end;
             run += SparseCounts::run)
            for (std::size_t i = 0; i < SparseCounts::run; ++i)
                ++shared[run[i]];
    }
}

/// The sum of w_i bend(d_i). `masks` and `places` are scratch space for each 64 vectors.
HWY_INLINE double sum_bends(const SparseCounts& model, const SparseCounts::Block& block,
                            const std::uint8_t* shared, std::uint64_t* masks, std::uint32_t* places) {
    // A loop over the bits of each mask would mispredict its end every time. This queue takes one bit from
    // a mask and puts the mask back if any are left, without a branch.
    std::size_t queued = 0;
    for (std::uint32_t first = 0; first < block.weights.size(); first += 64) {
        masks[queued] = compare_bytes(shared + first, 1, Above{});
        places[queued] = first;
        queued += masks[queued] != 0 ? 1 : 0;
    }
    double sum = 0;
    while (queued > 0) {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < queued; ++i) {
            const std::uint64_t mask = masks[i];
            const std::uint32_t place = places[i];
            const std::size_t vector = place + static_cast<std::size_t>(std::countr_zero(mask));
            sum += block.weights[vector] * model.bend[shared[vector]];
            masks[kept] = mask & (mask - 1);
            places[kept] = place;
            kept += (mask & (mask - 1)) != 0 ? 1 : 0;
        }
        queued = kept;
    }
    return sum;
}

void decide_counts(const SparseCounts& model, const Tile& tile, std::span<double> scores) {
    for (std::size_t site = 0; site < tile.sites; ++site) {
        scores[site] = model.constant;
        for (const Tile::Word word : tile.words_of(site))
            scores[site] += model.linear[word.column];
    }
    for (const SparseCounts::Block& block : model.blocks) {
        std::vector<std::uint8_t> shared(block.weights.size() + 64);
        std::vector<std::uint64_t> masks(shared.size() / 64);
        std::vector<std::uint32_t> places(masks.size());
        for (std::size_t site = 0; site < tile.sites; ++site) {
            if (tile.word_norms[site] == 0)
                continue;
            count_shared_words(block, tile.words_of(site), shared.data());
            scores[site] += sum_bends(model, block, shared.data(), masks.data(), places.data());
            std::memset(shared.data(), 0, shared.size());
        }
    }
    for (std::size_t site = 0; site < tile.sites; ++site)
        scores[site] = scores[site] * model.factors[tile.word_norms[site]] - model.rho;
}

} // namespace thiolscan::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "kernels/dispatch.hpp"

namespace thiolscan::kernels {

void SparseCounts::decide(const Tile& tile, std::span<double> scores) const {
    THIOLSCAN_DISPATCH(decide_counts)(*this, tile, scores);
}

} // namespace thiolscan::kernels
#endif
