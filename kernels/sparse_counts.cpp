#include "kernels/sparse_counts.hpp"

#include <bit>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sparse_counts.cpp"
#include <hwy/foreach_target.h>

#include "kernels/bytes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace thiolscan::kernels::HWY_NAMESPACE {

constexpr hn::CappedTag<std::uint8_t, 64> bytes;
constexpr std::size_t fold = SparseCounts::fold;

/// The loops here have one end for each site, since each end of a loop is mispredicted.
struct Counter {
    const SparseCounts::Block& block;
    std::vector<std::uint32_t> runs;
    Aligned<std::uint8_t> shared = Aligned<std::uint8_t>(block.weights.size() + 64); ///< words, by vector
    std::vector<std::uint64_t> masks = std::vector<std::uint64_t>(shared.size() / 64);
    std::vector<std::uint32_t> places = std::vector<std::uint32_t>(masks.size());

    /// Lists the runs of postings of each word in turn. Returns where each site's runs start.
    HWY_INLINE std::vector<std::size_t> list_runs(const Tile& tile) {
        constexpr hn::CappedTag<std::uint32_t, 8> d;
        constexpr std::uint32_t usual = 24; // so many runs are written, however few a word has
        std::vector<std::size_t> starts(tile.sites + 1);
        std::size_t count = 0;
        for (const Tile::Word word : tile.words_of(0, tile.sites))
            count += block.starts[word.column + 1] - block.starts[word.column];
        runs.resize(count + usual + SparseCounts::ahead);
        std::uint32_t* next = runs.data();
        for (std::size_t site = 0; site < tile.sites; ++site) {
            for (const Tile::Word word : tile.words_of(site)) {
                const std::uint32_t first = block.starts[word.column];
                const std::uint32_t length = block.starts[word.column + 1] - first;
                for (std::uint32_t done = 0; done < length; done += usual)
                    for (std::size_t i = 0; i < usual; i += hn::MaxLanes(d))
                        hn::StoreU(hn::Add(hn::Iota(d, i), hn::Set(d, first + done)), d, next + done + i);
                next += length;
            }
            starts[site + 1] = static_cast<std::size_t>(next - runs.data());
        }
        std::fill_n(next, SparseCounts::ahead, 0);
        return starts;
    }

    HWY_INLINE void count(std::size_t first, std::size_t end) {
        std::uint8_t* HWY_RESTRICT const counters = shared.data();
        const SparseCounts::Run* HWY_RESTRICT const postings = block.postings.data();
        for (const std::uint32_t *run = runs.data() + first, *stop = runs.data() + end; run != stop; ++run) {
            __builtin_prefetch(postings + run[SparseCounts::ahead]);
            for (const auto four : std::bit_cast<std::array<std::uint64_t, 2>>(postings[*run]))
                for (int shift = 0; shift < 64; shift += 16)
                    ++counters[four >> shift & 0xffff];
        }
    }

    /// The sum of w_i bend(d_i). Leaves the counters at 0.
    HWY_INLINE double sum_bends(const SparseCounts& model) {
        // A bit of a mask stands for `fold` counters, 64 apart. Since bend(0) = bend(1) = 0, all of them may
        // be added.
        const std::uint8_t* HWY_RESTRICT const counters = shared.data();
        std::size_t queued = 0;
        for (std::uint32_t first = 0; first < block.weights.size(); first += 64 * fold) {
            alignas(64) std::array<std::uint8_t, 64> most;
            for (std::size_t i = 0; i < 64; i += hn::MaxLanes(bytes)) {
                auto largest = hn::Load(bytes, counters + first + i);
                for (std::size_t row = 1; row < fold; ++row)
                    largest = hn::Max(largest, hn::Load(bytes, counters + first + 64 * row + i));
                hn::Store(hn::SaturatedSub(largest, hn::Set(bytes, 1)), bytes, &most[i]);
            }
            const std::uint64_t mask = ~where(reinterpret_cast<const char*>(most.data()), 0);
            masks[queued] = mask;
            places[queued] = first;
            queued += mask != 0 ? 1 : 0;
        }
        // This queue takes one bit from a mask and puts the mask back if any are left, without a branch.
        double sum = 0;
        for (std::size_t kept = 0; queued > 0; queued = std::exchange(kept, 0)) {
            for (std::size_t i = 0; i < queued; ++i) {
                const std::uint64_t mask = masks[i];
                const std::uint32_t place = places[i];
                const std::size_t vector = place + static_cast<std::size_t>(std::countr_zero(mask));
                double part = block.weights[vector] * model.bend[counters[vector]];
                for (std::size_t row = 1; row < fold; ++row)
                    part += block.weights[vector + 64 * row] * model.bend[counters[vector + 64 * row]];
                sum += part;
                masks[kept] = mask & (mask - 1);
                places[kept] = place;
                kept += (mask & (mask - 1)) != 0 ? 1 : 0;
            }
        }
        // Faster than memset, which takes a string instruction for this size.

        std::uint8_t* const end = shared.data() + block.weights.size();
        for (std::uint8_t* next = shared.data(); next != end; next += 64 * fold)
            for (std::size_t i = 0; i < 64 * fold; i += hn::MaxLanes(bytes))
                hn::Store(hn::Zero(bytes), bytes, next + i);
        return sum;
    }
};

void decide_counts(const SparseCounts& model, const Tile& tile, std::span<double> scores) {
    for (std::size_t site = 0; site < tile.sites; ++site) {
        double sum = model.constant;
        for (const Tile::Word word : tile.words_of(site))
            sum += model.linear[word.column];
        scores[site] = sum;
    }
    for (const SparseCounts::Block& block : model.blocks) {
        Counter counter{block};
        const std::vector<std::size_t> starts = counter.list_runs(tile);
        for (std::size_t site = 0; site < tile.sites; ++site) {
            if (starts[site] == starts[site + 1])
                continue;
            counter.count(starts[site], starts[site + 1]);
            scores[site] += counter.sum_bends(model);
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
