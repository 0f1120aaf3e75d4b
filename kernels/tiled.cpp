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

template <class Tag, class Number>
HWY_INLINE auto load_as(Tag d, const Number* numbers) {
    const auto loaded = hn::LoadU(hn::Rebind<Number, Tag>{}, numbers);
    if constexpr (std::is_same_v<Number, hn::TFromD<Tag>>)
        return loaded;
    else if constexpr (sizeof(Number) == sizeof(hn::TFromD<Tag>))
        return hn::ConvertTo(d, loaded);
    else
        return hn::PromoteTo(d, loaded);
}

template <class Model>
struct TiledKernel {
    using Value = typename Model::Value;
    using Real = typename Model::Real;
    using Block = typename Model::Block;
    using WordValue = typename Model::WordValue;
    using Product = std::conditional_t<Model::integer, std::int32_t, float>;
    static constexpr hn::ScalableTag<Real> reals{};
    static constexpr hn::ScalableTag<Product> wide{};
    static constexpr std::size_t lanes = hn::MaxLanes(wide);
    static constexpr std::size_t panel = Model::panel;
    static constexpr unsigned unit = Model::integer ? scale_steps * scale_steps : 1; ///< of the products
    using Reals = hn::Vec<hn::ScalableTag<Real>>;
    using Products = hn::Vec<hn::ScalableTag<Product>>;
    using Step = std::array<Reals, sites_per_step>; ///< one register for each site
    using StepProducts = std::array<std::array<Product, Model::block_size>, sites_per_step>;
    using WordProducts = std::array<WordValue, Model::block_size>;
    /// Vector i adds its term to a site's sum i % 16, whatever the width of the registers.
    using Sums = std::array<Real, 16>;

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
        if constexpr (Model::integer)
            return hn::ShiftLeft<std::countr_zero(unit)>(load_as(wide, words));
        else
            return load_as(wide, words);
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

    /// Lacks the polynomial's constant. `powers` is empty for RBF.
    static HWY_INLINE Step kernel_of(Step y, std::span<const Real> powers) {
        if (powers.empty()) {
            for (Reals& exponent : y)
                exponent = hn::Max(exponent, hn::Set(reals, -80));
            return powers_of_two(y, hn::Set(reals, 1));
        }
        Step values = y;
        for (const Real factor : powers.subspan(1))
            for (std::size_t site = 0; site < sites_per_step; ++site)
                values[site] = hn::Mul(hn::Add(values[site], hn::Set(reals, factor)), y[site]);
        return values;
    }

    /// Of `sites_per_step` sites with two registers of vectors, from `first` on.
    static HWY_INLINE void multiply(const Block& block, std::size_t first, std::size_t slots,
                                    const Value* factors, const WordProducts* words, StepProducts& out) {
        constexpr std::size_t per_slot = Model::per_slot;
        std::array<std::array<Products, sites_per_step>, 2> products;
        for (std::size_t half = 0; half < 2; ++half)
            for (std::size_t site = 0; site < sites_per_step; ++site)
                products[half][site] =
                    block.row_of.empty() ? hn::Zero(wide) : widen(&words[site][first + half * lanes]);
        const Value* vectors = &block.dense[(first / panel * slots * panel + first % panel) * per_slot];
#pragma GCC unroll 4
        for (std::size_t slot = 0; slot < slots; ++slot, vectors += panel * per_slot)
            for (std::size_t site = 0; site < sites_per_step; ++site, factors += per_slot)
                for (std::size_t half = 0; half < 2; ++half)
                    products[half][site] =
                        multiply_add(factors, vectors + half * lanes * per_slot, products[half][site]);
        for (std::size_t half = 0; half < 2; ++half)
            for (std::size_t site = 0; site < sites_per_step; ++site)
                hn::StoreU(products[half][site], wide, &out[site][first + half * lanes]);
    }

    static HWY_INLINE void add_terms(const Model& model, const Block& block, const StepProducts& products,
                                     const Real* site_terms, Sums* HWY_RESTRICT sums) {
        const auto slope = hn::Set(reals, static_cast<Real>(model.slope / unit));
        for (std::size_t first = 0; first < block.weights.size(); first += hn::MaxLanes(reals)) {
            const auto terms = hn::LoadU(reals, &block.terms[first]);
            Step step;
            for (std::size_t site = 0; site < sites_per_step; ++site)
                step[site] = hn::MulAdd(load_as(reals, &products[site][first]), slope,
                                        hn::Add(terms, hn::Set(reals, site_terms[site])));
            step = kernel_of(step, model.powers);
            for (std::size_t site = 0; site < sites_per_step; ++site) {
                Real* const sum = &sums[site][first % std::tuple_size_v<Sums>];
                hn::StoreU(
                    hn::MulAdd(hn::LoadU(reals, &block.weights[first]), step[site], hn::LoadU(reals, sum)),
                    reals, sum);
            }
        }
    }

    /// `factors` is [step][slot][site][per_slot]. With tree-pre, GCC copies each integer sum at each slot.
    [[gnu::optimize("no-tree-pre"), gnu::flatten]] static void
    add_block(const Model& model, const Block& block, const Tile& tile, const Value* factors,
              const Real* site_terms, std::array<double, 4>* totals) {
        constexpr hn::CappedTag<double, 4> doubles;
        alignas(64) std::array<WordProducts, sites_per_step> words{};
        alignas(64) StepProducts products;
        const std::size_t slots = Model::slots(model.columns.size());
        for (std::size_t first = 0; first < tile.sites; first += sites_per_step) {
            for (std::size_t site = 0; site < sites_per_step && !block.row_of.empty(); ++site)
                multiply_words(block, tile.words_of(first + site), words[site]);
            alignas(64) std::array<Sums, sites_per_step> sums{};
            for (std::size_t vector = 0; vector < block.weights.size(); vector += 2 * lanes)
                multiply(block, vector, slots, factors + first * slots * Model::per_slot, words.data(),
                         products);
            add_terms(model, block, products, site_terms + first, sums.data());
            for (std::size_t site = 0; site < sites_per_step; ++site) {
                for (std::size_t lane = 0; lane < 4; lane += hn::MaxLanes(doubles)) {
                    auto total = hn::LoadU(doubles, &totals[first + site][lane]);
                    for (std::size_t i = lane; i < sums[site].size(); i += 4)
                        total = hn::Add(total, load_as(doubles, &sums[site][i]));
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

template <class V, class R>
void Tiled<V, R>::decide(const Tile& tile, std::span<double> scores) const {
    const std::size_t rows = round_up(tile.sites, sites_per_step);
    const std::size_t width = slots(columns.size()) * per_slot;
    std::vector<Value> factors(rows * width + sites_per_step * per_slot); // never empty
    std::vector<Real> terms(rows);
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
        terms[site] = static_cast<Real>(slope * (powers.empty() ? norm / -2 : pull));
        Value* const first =
            &factors[(site - site % sites_per_step) * width + site % sites_per_step * per_slot];
        for (std::size_t j = 0; j < columns.size(); ++j)
            first[(j - j % per_slot) * sites_per_step + j % per_slot] =
                static_cast<Value>(raw[j] * columns[j].factor);
    }

    std::vector<std::array<double, 4>> totals(rows);
    for (const Block& block : blocks)
        THIOLSCAN_DISPATCH(TiledKernel<Tiled>::add_block)(*this, block, tile, factors.data(), terms.data(),
                                                          totals.data());
    for (std::size_t site = 0; site < tile.sites; ++site)
        scores[site] = constant + totals[site][0] + totals[site][1] + totals[site][2] + totals[site][3];
    exact.decide(tile, outliers, scores);
}

template void Tiled<std::int16_t, float>::decide(const Tile&, std::span<double>) const;
template void Tiled<std::int16_t, double>::decide(const Tile&, std::span<double>) const;
template void Tiled<float, float>::decide(const Tile&, std::span<double>) const;

} // namespace thiolscan::kernels
#endif
