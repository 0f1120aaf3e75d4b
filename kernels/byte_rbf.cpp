#include "kernels/byte_rbf.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/byte_rbf.cpp"
#include <hwy/foreach_target.h>

#include "kernels/bytes-inl.hpp"
#include "kernels/exp-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace thiolscan::kernels::HWY_NAMESPACE {

constexpr hn::ScalableTag<std::int16_t> shorts;
constexpr hn::ScalableTag<std::int32_t> ints;
constexpr hn::ScalableTag<float> floats;
constexpr hn::CappedTag<float, 8> eight; // the same width under AVX2 and AVX-512
using Shorts = hn::Vec<decltype(shorts)>;
using Floats = hn::Vec<decltype(floats)>;
constexpr std::size_t lanes = hn::MaxLanes(floats);
constexpr std::size_t panel = ByteRbf::panel;

/// In each lane, the two unsigned bytes of `counts` times the two signed bytes of `steps`, added up.
HWY_INLINE Shorts multiply_pairs(Shorts counts, Shorts steps) {
#if HWY_TARGET == HWY_AVX3
    return Shorts{_mm512_maddubs_epi16(counts.raw, steps.raw)};
#elif HWY_TARGET == HWY_AVX2
    return Shorts{_mm256_maddubs_epi16(counts.raw, steps.raw)};
#elif HWY_TARGET == HWY_SSE4
    return Shorts{_mm_maddubs_epi16(counts.raw, steps.raw)};
#else
    const auto low_byte = hn::Set(shorts, 0xff);
    return hn::Add(hn::Mul(hn::And(counts, low_byte), hn::ShiftRight<8>(hn::ShiftLeft<8>(steps))),
                   hn::Mul(hn::And(hn::ShiftRight<8>(counts), low_byte), hn::ShiftRight<8>(steps)));
#endif
}

HWY_INLINE float dense_norm(const ByteRbf& model, const std::uint8_t* bytes) {
    constexpr hn::Rebind<std::int32_t, decltype(eight)> wide;
    constexpr hn::Rebind<std::uint8_t, decltype(eight)> narrow;
    constexpr std::size_t step = hn::MaxLanes(eight);
    std::array norms{hn::Zero(eight), hn::Zero(eight)};
    for (std::size_t first = 0; first < model.scales.size(); first += 2 * step) {
        for (std::size_t half = 0; half < 2; ++half) {
            const std::size_t i = first + half * step;
            const auto raw = hn::ConvertTo(eight, hn::PromoteTo(wide, hn::LoadU(narrow, bytes + i)));
            const auto feature =
                hn::MulAdd(raw, hn::LoadU(eight, &model.scales[i]), hn::LoadU(eight, &model.shifts[i]));
            norms[half] = hn::MulAdd(feature, feature, norms[half]);
        }
    }
    return hn::GetLane(hn::SumOfLanes(eight, hn::Add(norms[0], norms[1])));
}

/// Vector i adds its term to a site's sum i % 16, whatever the width of the registers.
using Sums = std::array<float, 16>;

/// Adds up w_i exp(2g x.s_i) for `sites_per_step` sites. Each 32 bits of a register belong to one vector and
/// hold its dot product in two halves, which start from the `sparse` products. Leaves those at 0.
HWY_INLINE void add_terms(const ByteRbf& model, const std::uint8_t* sites, std::size_t stride,
                          std::int16_t* sparse, Sums* sums) {
    constexpr hn::ScalableTag<std::int8_t> bytes;
    const std::size_t vectors = model.weights.size();
    const auto unit = hn::Set(floats, model.unit);
    for (std::size_t first = 0; first < vectors; first += 2 * lanes) {
        std::array<std::array<Shorts, 2>, sites_per_step> products;
        for (std::size_t site = 0; site < sites_per_step; ++site) {
            for (std::size_t half = 0; half < 2; ++half) {
                std::int16_t* const start = sparse + (site * vectors + first + half * lanes) * 2;
                products[site][half] = hn::LoadU(shorts, start);
                hn::StoreU(hn::Zero(shorts), shorts, start);
            }
        }

        const std::int8_t* steps =
            model.dense.data() + (first / panel * model.quads * panel + first % panel) * 4;
        for (std::size_t quad = 0; quad < model.quads; ++quad, steps += 4 * panel) {
            const auto low = hn::BitCast(shorts, hn::LoadU(bytes, steps));
            const auto high = hn::BitCast(shorts, hn::LoadU(bytes, steps + 4 * lanes));
            for (std::size_t site = 0; site < sites_per_step; ++site) {
                std::int32_t four = 0;
                std::memcpy(&four, sites + site * stride + 4 * quad, sizeof four);
                const auto counts = hn::BitCast(shorts, hn::Set(ints, four));
                products[site][0] = hn::Add(products[site][0], multiply_pairs(counts, low));
                products[site][1] = hn::Add(products[site][1], multiply_pairs(counts, high));
            }
        }

#pragma GCC unroll 2
        for (std::size_t half = 0; half < 2; ++half) {
            const std::size_t vector = first + half * lanes;
            std::array<Floats, sites_per_step> terms;
            for (std::size_t site = 0; site < sites_per_step; ++site)
                terms[site] =
                    hn::ConvertTo(floats, multiply_short_pairs(products[site][half], hn::Set(shorts, 1)));
            terms = powers_of_two(terms, unit);
            for (std::size_t site = 0; site < sites_per_step; ++site) {
                float* const slot = &sums[site][vector % std::tuple_size_v<Sums>];
                hn::StoreU(hn::MulAdd(hn::LoadU(floats, &model.weights[vector]), terms[site],
                                      hn::LoadU(floats, slot)),
                           floats, slot);
            }
        }
    }
}

void decide_bytes(const ByteRbf& model, const Tile& tile, std::span<double> scores) {
    constexpr std::size_t group = 32; // sites whose sparse products stay in the first cache
    const std::size_t sites = round_up(tile.sites, sites_per_step);
    const std::size_t row = 2 * model.weights.size();
    Aligned<std::int16_t> sparse(group * row);
    std::vector<float> norms(round_up(sites, lanes));
    std::vector<float> totals(norms.size());
    alignas(64) std::array<Sums, group> sums{};

    for (std::size_t start = 0; start < sites; start += group) {
        const std::size_t count = std::min(group, sites - start);
        const std::uint8_t* const bytes = tile.bytes.data() + start * tile.byte_stride;
        for (const Tile::Word word : tile.words_of(start, count)) {
            const std::int16_t* const from = model.sparse.data() + word.column * row;
            std::int16_t* const to = sparse.data() + (word.site - start) * row;
            for (std::size_t i = 0; i < row; i += 2 * lanes)
                hn::StoreU(hn::Add(hn::LoadU(shorts, to + i), hn::LoadU(shorts, from + i)), shorts, to + i);
        }
        for (std::size_t i = 0; i < count; i += sites_per_step)
            add_terms(model, bytes + i * tile.byte_stride, tile.byte_stride, sparse.data() + i * row,
                      &sums[i]);
        for (std::size_t i = 0; i < count; ++i) {
            auto total = hn::LoadU(eight, sums[i].data());
            for (std::size_t slot = hn::MaxLanes(eight); slot < sums[i].size(); slot += hn::MaxLanes(eight))
                total = hn::Add(total, hn::LoadU(eight, &sums[i][slot]));
            sums[i] = {};
            totals[start + i] = hn::GetLane(hn::SumOfLanes(eight, total));
            norms[start + i] = dense_norm(model, bytes + i * tile.byte_stride) +
                               static_cast<float>(tile.word_norms[start + i]);
        }
    }

    const auto minus_gamma = hn::Set(floats, model.minus_gamma);
    const auto largest_norm = hn::Set(floats, -125 / model.minus_gamma);
    for (std::size_t i = 0; i < sites; i += lanes) {
        const auto factor =
            powers_of_two<Floats, 1>({hn::Min(hn::LoadU(floats, &norms[i]), largest_norm)}, minus_gamma)[0];
        hn::StoreU(hn::Mul(factor, hn::LoadU(floats, &totals[i])), floats, &totals[i]);
    }
    for (std::size_t i = 0; i < tile.sites; ++i)
        scores[i] = totals[i] - model.rho;
}

} // namespace thiolscan::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "kernels/dispatch.hpp"

namespace thiolscan::kernels {

void ByteRbf::decide(const Tile& tile, std::span<double> scores) const {
    THIOLSCAN_DISPATCH(decide_bytes)(*this, tile, scores);
}

} // namespace thiolscan::kernels
#endif
