#include "kernels/linear.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/linear.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace thiolscan::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void decide_linear(const Linear& model, const Tile& tile, std::span<double> scores) {
    constexpr hn::CappedTag<double, 4> d; // the same width, and so the same bits, under AVX2 and AVX-512
    constexpr hn::Rebind<float, decltype(d)> floats;
    constexpr hn::Rebind<std::int32_t, decltype(d)> ints;
    constexpr hn::Rebind<std::uint8_t, decltype(d)> bytes;
    for (std::size_t site = 0; site < tile.sites; ++site) {
        auto sum = hn::Zero(d);
        for (std::size_t i = 0; i < model.byte_weights.size(); i += hn::MaxLanes(d)) {
            const auto raw = hn::PromoteTo(ints, hn::LoadU(bytes, &tile.bytes[site * tile.byte_stride + i]));
            sum = hn::MulAdd(hn::PromoteTo(d, raw), hn::LoadU(d, &model.byte_weights[i]), sum);
        }
        for (std::size_t i = 0; i < model.real_weights.size(); i += hn::MaxLanes(d)) {
            const auto raw = hn::LoadU(floats, &tile.reals[site * tile.real_stride + i]);
            sum = hn::MulAdd(hn::PromoteTo(d, raw), hn::LoadU(d, &model.real_weights[i]), sum);
        }
        double score = model.constant + hn::GetLane(hn::SumOfLanes(d, sum));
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
    for (std::size_t i = 0; i < columns.size(); ++i) {
        std::vector<double>& raw = columns[i].real ? out.real_weights : out.byte_weights;
        raw.resize(std::max(raw.size(), round_up(columns[i].source + 1, 4)));
        raw[columns[i].source] = weights[i] * columns[i].scale;
        out.constant -= raw[columns[i].source] * columns[i].offset;
    }
    return out;
}

void Linear::decide(const Tile& tile, std::span<double> scores) const {
    THIOLSCAN_DISPATCH(decide_linear)(*this, tile, scores);
}

} // namespace thiolscan::kernels
#endif
