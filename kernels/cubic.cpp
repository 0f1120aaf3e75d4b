#include "kernels/cubic.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cubic.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace thiolscan::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Each lane is a site, so the width of the registers changes no bit.
constexpr hn::ScalableTag<double> doubles;
constexpr std::size_t registers = 8;
constexpr std::size_t group = registers * hn::MaxLanes(doubles);
using Group = std::array<hn::Vec<decltype(doubles)>, registers>;

/// Horner's scheme over the monomials of `features`. It moves `factor` past those that it has used.
template <int Degree>
HWY_INLINE Group sum_monomials(std::span<const std::array<double, group>> features, const double*& factor) {
    Group sums;
    const auto start = Degree == 0 ? hn::Set(doubles, *factor++) : hn::Zero(doubles);
    for (std::size_t i = 0; i < registers; ++i)
        sums[i] = start;
    if constexpr (Degree > 0) {
        for (; !features.empty(); features = features.subspan(1)) {
            const Group rest = sum_monomials<Degree - 1>(features, factor);
            for (std::size_t i = 0; i < registers; ++i)
                sums[i] =
                    hn::MulAdd(hn::LoadU(doubles, &features[0][i * hn::MaxLanes(doubles)]), rest[i], sums[i]);
        }
    }
    return sums;
}

void decide_cubic(const Cubic& model, const Tile& tile, std::span<double> scores) {
    Aligned<std::array<double, group>> features(model.columns.size() + 1);
    features.back().fill(1);
    for (std::size_t first = 0; first < tile.sites; first += group) {
        const std::size_t count = std::min(group, tile.sites - first);
        for (std::size_t j = 0; j < model.columns.size(); ++j)
            for (std::size_t site = 0; site < count; ++site)
                features[j][site] = model.columns[j].scaled(tile, first + site);
        const double* factor = model.factors.data();
        const Group sums = sum_monomials<3>(features, factor);
        std::array<double, group> values;
        for (std::size_t i = 0; i < registers; ++i)
            hn::StoreU(sums[i], doubles, &values[i * hn::MaxLanes(doubles)]);
        for (std::size_t site = 0; site < count; ++site)
            scores[first + site] = values[site] - model.rho;
    }
}

} // namespace thiolscan::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "kernels/dispatch.hpp"

namespace thiolscan::kernels {

std::optional<Cubic> Cubic::compile(const Machine& machine, std::span<const DenseColumn> columns) {
    const Kernel& kernel = machine.kernel;
    const Rows& vectors = machine.vectors;
    const std::size_t width = columns.size() + 1;
    const std::size_t count = width * (width + 1) * (width + 2) / 6;
    if (kernel.type != KernelType::polynomial || kernel.degree != 3 || vectors.sparse_width > 0 ||
        6 * count > vectors.size() * width)
        return {};

    Cubic out{{columns.begin(), columns.end()}, std::vector<double>(count), machine.rho};
    std::vector<double> s(width, kernel.coef0);
    for (std::size_t vector = 0; vector < vectors.size(); ++vector) {
        std::ranges::transform(vectors.dense_of(vector), s.begin(),
                               [&](double value) { return kernel.gamma * value; });
        double* factor = out.factors.data();
        for (std::size_t i = 0; i < width; ++i) {
            for (std::size_t j = i; j < width; ++j) {
                // A monomial counts once for each order of its three features.
                const double pair = machine.coefficients[vector] * s[i] * s[j];
                *factor++ += pair * s[j] * (i == j ? 1 : 3);
                for (std::size_t k = j + 1; k < width; ++k)
                    *factor++ += pair * (i == j ? 3 : 6) * s[k];
            }
        }
    }
    return out;
}

void Cubic::decide(const Tile& tile, std::span<double> scores) const {
    THIOLSCAN_DISPATCH(decide_cubic)(*this, tile, scores);
}

} // namespace thiolscan::kernels
#endif
