#include "kernels/tiled.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/tiled.cpp"
#include <hwy/foreach_target.h>

#include "kernels/bytes-inl.hpp"
#include "kernels/exp-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace thiolscan::kernels::HWY_NAMESPACE {

template <class Value>
struct TiledKernel {
    using Model = Tiled<Value>;
    using Block = typename Model::Block;
    using WordValue = typename Model::WordValue;
    using Product = std::conditional_t<Model::integer, std::int32_t, float>;
    static constexpr hn::ScalableTag<float> floats{};
    static constexpr hn::ScalableTag<Product> wide{};
    static constexpr std::size_t lanes = hn::MaxLanes(floats);
    static constexpr std::size_t panel = Model::panel;
    static constexpr unsigned unit = Model::integer ? scale_steps * scale_steps : 1; ///< of the products
    using Floats = hn::Vec<hn::ScalableTag<float>>;
    using Products = hn::Vec<hn::ScalableTag<Product>>;
    using Step = std::array<Floats, sites_per_step>; ///< one register for each site
    using WordProducts = std::array<WordValue, Model::block_size>;
    /// Vector i adds its term to a site's sum i % 16, whatever the width of the registers.
    using Sums = std::array<float, 16>;

    static HWY_INLINE void multiply_words(const Block& block, std::span<const Tile::Word> words,
                                          WordProducts& out) {
        constexpr hn::ScalableTag<WordValue> d;
        constexpr std::size_t step = hn::MaxLanes(d);
        constexpr std::size_t registers = std::min<std::size_t>(8, Model::block_size / step);
        for (std::size_t first = 0; first < block.weights.size(); first += registers * step) {
            std::array<hn::Vec<decltype(d)>, registers> sums;
            for (std::size_t i = 0; i < registers; ++i)
                sums[i] = hn::Zero(d);
            for (const Tile::Word word : words) {
                const WordValue* const row =
                    &block.word_values[block.row_of[word.column] * Model::block_size + first];
                for (std::size_t i = 0; i < registers; ++i)
                    sums[i] = hn::Add(sums[i], hn::LoadU(d, row + i * step));
            }
            for (std::size_t i = 0; i < registers; ++i)
                hn::StoreU(sums[i], d, &out[first + i * step]);
        }
    }

    static HWY_INLINE Products widen(const WordValue* words) {
        const auto loaded = hn::LoadU(hn::Rebind<WordValue, hn::ScalableTag<Product>>{}, words);
        if constexpr (Model::integer)
            return hn::ShiftLeft<std::countr_zero(unit)>(hn::PromoteTo(wide, loaded));
        else
            return loaded;
    }

    /// Adds one slot of a site times the same slot of a register of vectors.
    static HWY_INLINE Products multiply_add(const Value* site, const Value* vectors, Products sum) {
        constexpr hn::ScalableTag<Value> d;
        Product slot = 0;
        std::memcpy(&slot, site, sizeof slot);
        const auto repeated = hn::BitCast(d, hn::Set(wide, slot));
        if constexpr (Model::integer)
            return hn::Add(sum, multiply_short_pairs(repeated, hn::LoadU(d, vectors)));
        else
            return hn::MulAdd(repeated, hn::LoadU(d, vectors), sum);
    }

    static HWY_INLINE Floats as_floats(Products products) {
        if constexpr (Model::integer)
            return hn::ConvertTo(floats, products);
        else
            return products;
    }

    /// Lacks the polynomial's constant. `powers` is empty for RBF.
    static HWY_INLINE Step kernel_of(Step y, std::span<const float> powers) {
        if (powers.empty()) {
            for (Floats& exponent : y)
                exponent = hn::Max(exponent, hn::Set(floats, -80));
            return powers_of_two(y, hn::Set(floats, 1));
        }
        Step values = y;
        for (const float factor : powers.subspan(1))
            for (std::size_t site = 0; site < sites_per_step; ++site)
                values[site] = hn::Mul(hn::Add(values[site], hn::Set(floats, factor)), y[site]);
        return values;
    }

    static HWY_INLINE void add_terms(const Model& model, const Block& block, const Value* sites,
                                     const float* site_terms, const WordProducts* words,
                                     Sums* HWY_RESTRICT sums) {
        constexpr std::size_t per_slot = Model::per_slot;
        const std::size_t slots = model.slots();
        const auto slope = hn::Set(floats, static_cast<float>(model.slope / unit));
        for (std::size_t first = 0; first < block.weights.size(); first += 2 * lanes) {
            std::array<std::array<Products, sites_per_step>, 2> products;
            for (std::size_t half = 0; half < 2; ++half)
                for (std::size_t site = 0; site < sites_per_step; ++site)
                    products[half][site] =
                        block.row_of.empty() ? hn::Zero(wide) : widen(&words[site][first + half * lanes]);
            const Value* vectors = &block.dense[(first / panel * slots * panel + first % panel) * per_slot];
            const Value* factors = sites;
            for (std::size_t slot = 0; slot < slots; ++slot, vectors += panel * per_slot)
                for (std::size_t site = 0; site < sites_per_step; ++site, factors += per_slot)
                    for (std::size_t half = 0; half < 2; ++half)
                        products[half][site] =
                            multiply_add(factors, vectors + half * lanes * per_slot, products[half][site]);

#pragma GCC unroll 2
            for (std::size_t half = 0; half < 2; ++half) {
                const std::size_t vector = first + half * lanes;
                const auto terms = hn::LoadU(floats, &block.terms[vector]);
                Step step;
                for (std::size_t site = 0; site < sites_per_step; ++site)
                    step[site] = hn::MulAdd(as_floats(products[half][site]), slope,
                                            hn::Add(terms, hn::Set(floats, site_terms[site])));
                step = kernel_of(step, model.powers);
                for (std::size_t site = 0; site < sites_per_step; ++site) {
                    float* const sum = &sums[site][vector % std::tuple_size_v<Sums>];
                    hn::StoreU(hn::MulAdd(hn::LoadU(floats, &block.weights[vector]), step[site],
                                          hn::LoadU(floats, sum)),
                               floats, sum);
                }
            }
        }
    }

    /// `factors` is [step][slot][site][per_slot]. With tree-pre, GCC copies each integer sum at each slot.
    [[gnu::optimize("no-tree-pre"), gnu::flatten]] static void
    add_block(const Model& model, const Block& block, const Tile& tile, const Value* factors,
              const float* site_terms, std::array<double, 4>* totals) {
        constexpr hn::CappedTag<double, 4> doubles;
        alignas(64) std::array<WordProducts, sites_per_step> words{};
        for (std::size_t first = 0; first < tile.sites; first += sites_per_step) {
            for (std::size_t site = 0; site < sites_per_step && !block.row_of.empty(); ++site)
                multiply_words(block, tile.words_of(first + site), words[site]);
            alignas(64) std::array<Sums, sites_per_step> sums{};
            add_terms(model, block, factors + first * model.slots() * Model::per_slot, site_terms + first,
                      words.data(), sums.data());
            for (std::size_t site = 0; site < sites_per_step; ++site) {
                for (std::size_t lane = 0; lane < 4; lane += hn::MaxLanes(doubles)) {
                    auto total = hn::LoadU(doubles, &totals[first + site][lane]);
                    for (std::size_t i = lane; i < sums[site].size(); i += 4)
                        total = hn::Add(
                            total, hn::PromoteTo(doubles, hn::LoadU(hn::Rebind<float, decltype(doubles)>{},
                                                                    &sums[site][i])));
                    hn::StoreU(total, doubles, &totals[first + site][lane]);
                }
            }
        }
    }
};

} // namespace thiolscan::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "kernels/dispatch.hpp"

namespace thiolscan::kernels {

template <class Value>
void Tiled<Value>::decide(const Tile& tile, std::span<double> scores) const {
    const std::size_t rows = round_up(tile.sites, sites_per_step);
    const std::size_t width = slots() * per_slot;
    std::vector<Value> factors(rows * width + 1); // never a null pointer
    std::vector<float> terms(rows);
    std::vector<std::size_t> outliers;
    std::vector<double> raw(columns.size());
    for (std::size_t site = 0; site < tile.sites; ++site) {
        double norm = tile.word_norms[site];
        double pull = 0;

        for (std::size_t j = 0; j < columns.size(); ++j) {
            raw[j] = exact.columns[j].raw(tile, site) - columns[j].origin;
            norm += raw[j] * raw[j] * columns[j].weight;
            pull += raw[j] * columns[j].pull;
        }
        if (!(norm <= largest_norm) || (integer && tile.word_norms[site] > largest_word_norm)) {
            outliers.push_back(site);
            continue;
        }
        terms[site] = static_cast<float>(slope * (powers.empty() ? norm / -2 : pull));
        Value* const first =
            &factors[(site - site % sites_per_step) * width + site % sites_per_step * per_slot];
        for (std::size_t j = 0; j < columns.size(); ++j)
            first[(j - j % per_slot) * sites_per_step + j % per_slot] =
                static_cast<Value>(raw[j] * columns[j].factor);
    }

    std::vector<std::array<double, 4>> totals(rows);
    for (const Block& block : blocks)
        THIOLSCAN_DISPATCH(TiledKernel<Value>::add_block)(*this, block, tile, factors.data(), terms.data(),
                                                          totals.data());
    for (std::size_t site = 0; site < tile.sites; ++site)
        scores[site] = constant + totals[site][0] + totals[site][1] + totals[site][2] + totals[site][3];
    exact.decide(tile, outliers, scores);
}

template void Tiled<float>::decide(const Tile&, std::span<double>) const;
template void Tiled<std::int16_t>::decide(const Tile&, std::span<double>) const;

} // namespace thiolscan::kernels
#endif
