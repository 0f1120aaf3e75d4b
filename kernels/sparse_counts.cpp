#include "kernels/sparse_counts.hpp"

#include <array>
#include <cstring>
#include <numeric>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sparse_counts.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace thiolscan::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t step = SparseCounts::step;

/// Finds the vectors that share pairs of words with each site of a tile. The index is larger than the second
/// cache, so each step goes through many pairs before the next needs its results, and the loads overlap.
class PairSearch {
public:
    HWY_INLINE PairSearch(const PairIndex& index, const Tile& tile)
        : index_(index), first_lists_(tile.sites + 1) {
        for (std::size_t site = 0; site < tile.sites; ++site)
            first_lists_[site + 1] = add_lists(keys_of(tile.words_of(site)), first_lists_[site]);
        const std::size_t count = first_lists_.back();
        ranges_.resize(count + ahead);
        for (std::size_t i = 0; i < count; ++i)
            std::memcpy(&ranges_[i], &index.starts[lists_[i]], sizeof(Range));
    }

    /// The site's lists, end to end, and spare vectors up to a multiple of `step`.
    HWY_INLINE std::span<const std::uint16_t> vectors_of(std::size_t site, std::uint16_t first_spare) {
        constexpr hn::CappedTag<std::uint16_t, PairIndex::overrun> d;
        const std::span ranges(&ranges_[first_lists_[site]], &ranges_[first_lists_[site + 1]]);
        std::size_t room = PairIndex::overrun;
        for (const Range& range : ranges)
            room += range.end - range.start;
        std::uint16_t* const first = at_least(room, vectors_);
        std::uint16_t* out = first;
        const std::uint16_t* const postings = index_.postings.data();
        for (const Range& range : ranges) {
            __builtin_prefetch(postings + (&range)[ahead].start);
            const std::uint16_t* const list = postings + range.start;
            const std::size_t length = range.end - range.start;
            for (std::size_t done = 0; done < length; done += hn::MaxLanes(d))
                hn::StoreU(hn::LoadU(d, list + done), d, out + done);
            out += length;
        }
        std::iota(out, out + step, first_spare);
        return {first, round_up(static_cast<std::size_t>(out - first), step)};
    }

private:
    static constexpr std::size_t ahead = 24; ///< lists that are fetched before their turn
    struct Range {
        std::uint32_t start, end;
    };

    template <class Value>
    static HWY_INLINE Value* at_least(std::size_t size, std::vector<Value>& buffer) {
        if (buffer.size() < size)
            buffer.resize(size + 2048);
        return buffer.data();
    }

    HWY_INLINE std::span<const std::uint32_t> keys_of(std::span<const Tile::Word> words) {
        constexpr hn::CappedTag<std::uint32_t, 8> d;
        for (std::size_t i = 0; i < words.size(); ++i) {
            words_[i + 1] = words[i].column + 1U;
            triangles_[i + 1] = PairIndex::triangle(words_[i + 1]);
        }
        const std::size_t pairs = PairIndex::triangle(words.size());
        std::uint32_t* out = at_least(pairs + hn::MaxLanes(d), keys_);
        // The wrong order of a pair's words gives a smaller number than its key.
        for (std::size_t last = 1; last <= words.size(); out += last++)
            for (std::size_t i = 0; i < last; i += hn::MaxLanes(d))
                hn::StoreU(hn::Max(hn::Add(hn::LoadU(d, &triangles_[i]), hn::Set(d, words_[last])),
                                   hn::Add(hn::LoadU(d, &words_[i]), hn::Set(d, triangles_[last]))),
                           d, out + i);
        return {keys_.data(), pairs};
    }

    /// Returns how many lists there are after those of `keys`.
    HWY_INLINE std::size_t add_lists(std::span<const std::uint32_t> keys, std::size_t count) {
        std::uint32_t* const lists = at_least(count + keys.size(), lists_);
        std::uint64_t* const masks = at_least(keys.size() / 64 + 1, masks_);
        for (std::size_t first = 0; first < keys.size(); first += 64) {
            std::uint64_t mask = 0;
#pragma GCC unroll 4
            for (std::size_t i = std::min(first + 64, keys.size()); i-- > first;)
                mask = 2 * mask + index_.holds(keys[i]);
            masks[first / 64] = mask;
        }
        for (std::size_t first = 0; first < keys.size(); first += 64)
            for (std::uint64_t mask = masks[first / 64]; mask != 0; mask &= mask - 1)
                lists[count++] =
                    index_.list_of(keys[first + static_cast<std::size_t>(std::countr_zero(mask))]);
        return count;
    }

    const PairIndex& index_;
    std::array<std::uint32_t, SparseCounts::largest_product + 1> words_{}, triangles_{};
    std::vector<std::uint32_t> keys_, lists_;
    std::vector<std::uint64_t> masks_;
    std::vector<std::size_t> first_lists_; ///< by site
    std::vector<Range> ranges_;
    std::vector<std::uint16_t> vectors_;
};

/// Adds each site's sum of w_i bend(d_i).
void add_bends(const SparseCounts::Block& block, const double* bends, const Tile& tile,
               std::span<double> scores) {
    PairSearch search(block.index, tile);
    std::vector<std::uint32_t> pairs(block.weights.size()); // that each vector shares with the site
    for (std::size_t site = 0; site < tile.sites; ++site) {
        const auto vectors = search.vectors_of(site, static_cast<std::uint16_t>(pairs.size() - step));
        for (std::size_t i = 0; i < vectors.size(); i += step)
            for (std::size_t j = 0; j < step; ++j)
                ++pairs[vectors[i + j]];
        // A vector's first turn takes its whole count, and any others add bend(0) = 0.
        std::array<double, step> sums{};
        for (std::size_t i = 0; i < vectors.size(); i += step) {
            for (std::size_t j = 0; j < step; ++j) {
                const std::size_t vector = vectors[i + j];
                sums[j] += block.weights[vector] * bends[std::exchange(pairs[vector], 0)];
            }
        }
        scores[site] += std::accumulate(sums.begin(), sums.end(), 0.0);
    }
}

} // namespace thiolscan::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "kernels/dispatch.hpp"

namespace thiolscan::kernels {

void SparseCounts::decide(const Tile& tile, std::span<double> scores) const {
    for (std::size_t site = 0; site < tile.sites; ++site) {
        double sum = constant;
        for (const Tile::Word word : tile.words_of(site))
            sum += linear[word.column];
        scores[site] = sum;
    }
    for (const Block& block : blocks)
        THIOLSCAN_DISPATCH(add_bends)(block, bends.data(), tile, scores);
    for (std::size_t site = 0; site < tile.sites; ++site)
        scores[site] = scores[site] * factors[tile.word_norms[site]] - rho;
}

} // namespace thiolscan::kernels
#endif
