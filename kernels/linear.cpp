#include "kernels/linear.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/linear.cpp"
#include <hwy/foreach_target.h>

#include "kernels/bytes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace thiolscan::kernels::HWY_NAMESPACE {

HWY_INLINE double weigh_bytes(const Linear& model, const std::uint8_t* bytes) {
    constexpr hn::CappedTag<std::int16_t, 16> shorts;
    constexpr hn::Rebind<std::uint8_t, decltype(shorts)> narrow;
    constexpr hn::RepartitionToWide<decltype(shorts)> ints;
    auto high = hn::Zero(ints);
    auto low = hn::Zero(ints);
    for (std::size_t i = 0; i < model.high_steps.size(); i += hn::MaxLanes(shorts)) {
        const auto raw = hn::PromoteTo(shorts, hn::LoadU(narrow, bytes + i));
        high = hn::Add(high, multiply_short_pairs(raw, hn::LoadU(shorts, &model.high_steps[i])));
        low = hn::Add(low, multiply_short_pairs(raw, hn::LoadU(shorts, &model.low_steps[i])));
    }
    const std::int64_t steps =
        hn::GetLane(hn::SumOfLanes(ints, high)) * Linear::base + hn::GetLane(hn::SumOfLanes(ints, low));
    return static_cast<double>(steps) * model.step;
}

HWY_INLINE double weigh_reals(const Linear& model, const float* reals) {
    constexpr hn::CappedTag<double, 4> d; // the same width, and so the same bits, under AVX2 and AVX-512
    constexpr hn::Rebind<float, decltype(d)> floats;
    auto sum = hn::Zero(d);
    for (std::size_t i = 0; i < model.real_weights.size(); i += hn::MaxLanes(d))
        sum = hn::MulAdd(hn::PromoteTo(d, hn::LoadU(floats, reals + i)), hn::LoadU(d, &model.real_weights[i]),
                         sum);
    return hn::GetLane(hn::SumOfLanes(d, sum));
}

void decide_linear(const Linear& model, const Tile& tile, std::span<double> scores) {
    std::ranges::fill(scores.first(tile.sites), model.constant);
    for (std::size_t site = 0; site < tile.sites && !model.high_steps.empty(); ++site)
        scores[site] += weigh_bytes(model, &tile.bytes[site * tile.byte_stride]);
    for (std::size_t site = 0; site < tile.sites && !model.real_weights.empty(); ++site)
        scores[site] += weigh_reals(model, &tile.reals[site * tile.real_stride]);
    for (std::size_t site = 0; site < tile.sites && !model.word_weights.empty(); ++site) {
        double score = scores[site];
        for (const Tile::Word word : tile.words_of(site))
            score += model.word_weights[word.column];
        scores[site] = score;
    }
}

} // namespace thiolscan::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "kernels/dispatch.hpp"

namespace thiolscan::kernels {

Linear Linear::compile(const Machine& machine, std::span<const DenseColumn> columns) {
    const std::vector<double> weights = summed_vector(machine);
    const auto sparse = std::span(weights).subspan(columns.size());
    Linear out{.word_weights = {sparse.begin(), sparse.end()}, .constant = -machine.rho};
    Aligned<double> byte_weights;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        Aligned<double>& raw = columns[i].real ? out.real_weights : byte_weights;
        raw.resize(std::max(raw.size(), round_up(columns[i].source + 1, columns[i].real ? 4 : 16)));
        raw[columns[i].source] = weights[i] * columns[i].scale;
        out.constant -= raw[columns[i].source] * columns[i].offset;
    }
    for (const double weight : byte_weights)
        out.step = std::max(out.step, std::abs(weight) / (base * (base - 1)));
    for (const double weight : byte_weights) {
        const std::int64_t steps = std::isfinite(weight / out.step) ? std::llround(weight / out.step) : 0;
        out.high_steps.push_back(static_cast<std::int16_t>(steps / base));
        out.low_steps.push_back(static_cast<std::int16_t>(steps % base));
    }
    return out;
}

void Linear::decide(const Tile& tile, std::span<double> scores) const {
    THIOLSCAN_DISPATCH(decide_linear)(*this, tile, scores);
}

} // namespace thiolscan::kernels
#endif
