#include "kernels/general.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/general.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace thiolscan::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<double> doubles;
using Doubles = hn::Vec<decltype(doubles)>;
constexpr std::size_t lanes = hn::MaxLanes(doubles);
constexpr std::size_t panel = VectorSet::panel;
constexpr std::size_t stride = VectorSet::block_size;

/// e^x for x <= 700, with a relative error below 1e-12; values under e^-700 come out as e^-700.
HWY_INLINE Doubles exponential(Doubles x) {
    constexpr hn::ScalableTag<std::int64_t> longs;
    x = hn::Max(x, hn::Set(doubles, -700));
    // Adding 1.5 * 2^52 rounds to an integer and leaves it in the low bits.
    const auto rounder = hn::Set(doubles, 6755399441055744.0);
    const auto rounded = hn::MulAdd(x, hn::Set(doubles, 1.4426950408889634), rounder);
    const auto rest = hn::NegMulAdd(hn::Sub(rounded, rounder), hn::Set(doubles, 0.6931471805599453), x);
    auto power = hn::Set(doubles, 1.0 / 3628800);
    for (const double factorial : {362880., 40320., 5040., 720., 120., 24., 6., 2., 1., 1.})
        power = hn::MulAdd(power, rest, hn::Set(doubles, 1 / factorial));
    return hn::BitCast(doubles,
                       hn::Add(hn::BitCast(longs, power), hn::ShiftLeft<52>(hn::BitCast(longs, rounded))));
}

HWY_INLINE void add_dense_products(const VectorSet::Block& block, std::size_t width,
                                   const std::array<const double*, sites_per_step>& rows, double* out) {
    for (std::size_t first = 0; first < block.norms.size(); first += 2 * lanes) {
        std::array<Doubles, sites_per_step> low;
        std::array<Doubles, sites_per_step> high;
        for (std::size_t site = 0; site < sites_per_step; ++site) {
            low[site] = hn::LoadU(doubles, out + site * stride + first);
            high[site] = hn::LoadU(doubles, out + site * stride + first + lanes);
        }
        const double* vectors = &block.dense[first / panel * width * panel + first % panel];
        for (std::size_t column = 0; column < width; ++column, vectors += panel) {
            const auto low_values = hn::LoadU(doubles, vectors);
            const auto high_values = hn::LoadU(doubles, vectors + lanes);
            for (std::size_t site = 0; site < sites_per_step; ++site) {
                const auto value = hn::Set(doubles, rows[site][column]);
                low[site] = hn::MulAdd(value, low_values, low[site]);
                high[site] = hn::MulAdd(value, high_values, high[site]);
            }
        }
        for (std::size_t site = 0; site < sites_per_step; ++site) {
            hn::StoreU(low[site], doubles, out + site * stride + first);
            hn::StoreU(high[site], doubles, out + site * stride + first + lanes);
        }
    }
}

HWY_INLINE void apply_kernel(const Kernel& kernel, const VectorSet::Block& block, double norm,
                             double* values) {
    const auto gamma = hn::Set(doubles, kernel.gamma);
    const std::size_t count = block.norms.size();
    if (kernel.type == KernelType::rbf) {
        for (std::size_t i = 0; i < count; i += lanes) {
            const auto norms = hn::Add(hn::Set(doubles, norm), hn::LoadU(doubles, &block.norms[i]));
            const auto minus_distance =
                hn::MulSub(hn::Set(doubles, 2), hn::LoadU(doubles, values + i), norms);
            hn::StoreU(exponential(hn::Mul(gamma, minus_distance)), doubles, values + i);
        }
    } else if (kernel.type == KernelType::polynomial) {
        for (std::size_t i = 0; i < count; i += lanes) {
            const auto base =
                hn::MulAdd(gamma, hn::LoadU(doubles, values + i), hn::Set(doubles, kernel.coef0));
            auto power = hn::Set(doubles, 1);
            for (int degree = 0; degree < kernel.degree; ++degree)
                power = hn::Mul(power, base);
            hn::StoreU(power, doubles, values + i);
        }
    }
}

/// The kernel values of up to `sites_per_step` rows, whose squared norms are `norms`, with one block.
void block_values(const Kernel& kernel, const VectorSet::Block& block, const Rows& rows, std::size_t first,
                  std::span<const double> norms, double* out) {
    std::fill_n(out, sites_per_step * stride, 0.0);
    std::array<const double*, sites_per_step> dense{};
    dense.fill(rows.dense_of(first).data());
    for (std::size_t site = 0; site < norms.size(); ++site) {
        dense[site] = rows.dense_of(first + site).data();
        for (const Rows::Entry& entry : rows.sparse_of(first + site))
            for (std::size_t i = block.starts[entry.column]; i < block.starts[entry.column + 1]; ++i)
                out[site * stride + block.postings[i].column] += entry.value * block.postings[i].value;
    }
    if (rows.dense_width > 0)
        add_dense_products(block, rows.dense_width, dense, out);
    for (std::size_t site = 0; site < norms.size(); ++site)
        apply_kernel(kernel, block, norms[site], out + site * stride);
}

/// Adds in the same order at every vector width.
double dot(const double* a, const double* b, std::size_t count) {
    std::array<double, panel> sums{};
    std::size_t i = 0;
    for (; i + panel <= count; i += panel)
        for (std::size_t lane = 0; lane < panel; lane += lanes)
            hn::StoreU(hn::MulAdd(hn::LoadU(doubles, a + i + lane), hn::LoadU(doubles, b + i + lane),
                                  hn::LoadU(doubles, &sums[lane])),
                       doubles, &sums[lane]);
    for (; i < count; ++i)
        sums[i % panel] += a[i] * b[i];
    for (std::size_t half = panel / 2; half > 0; half /= 2)
        for (std::size_t lane = 0; lane < half; ++lane)
            sums[lane] += sums[lane + half];
    return sums[0];
}

} // namespace thiolscan::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "kernels/dispatch.hpp"

namespace thiolscan::kernels {

VectorSet::VectorSet(const Rows& vectors) {
    const std::size_t width = vectors.dense_width;
    for (std::size_t first = 0; first < vectors.size(); first += block_size) {
        Block& block = blocks_.emplace_back();
        block.size = std::min(block_size, vectors.size() - first);
        block.norms.resize(round_up(block.size, panel));
        block.dense.resize(block.norms.size() * width);
        block.starts.resize(vectors.sparse_width + 1);
        for (std::size_t i = 0; i < block.size; ++i) {
            block.norms[i] = vectors.squared_norm(first + i);
            for (std::size_t column = 0; column < width; ++column)
                block.dense[(i / panel * width + column) * panel + i % panel] =
                    vectors.dense_of(first + i)[column];
            for (const Rows::Entry& entry : vectors.sparse_of(first + i))
                ++block.starts[entry.column + 1];
        }
        std::partial_sum(block.starts.begin(), block.starts.end(), block.starts.begin());
        block.postings.resize(block.starts.back());
        std::vector<std::uint32_t> next = block.starts;
        for (std::uint32_t i = 0; i < block.size; ++i)
            for (const Rows::Entry& entry : vectors.sparse_of(first + i))
                block.postings[next[entry.column]++] = {i, entry.value};
    }
}

template <class Use>
void VectorSet::for_each_block(const Kernel& kernel, const Rows& rows, std::size_t first, std::size_t count,
                               Use use) const {
    std::vector<double> norms(count);
    for (std::size_t row = 0; row < count; ++row)
        norms[row] = rows.squared_norm(first + row);
    alignas(64) std::array<double, sites_per_step * block_size> values{};
    for (std::size_t b = 0; b < blocks_.size(); ++b) {
        for (std::size_t row = 0; row < count; row += sites_per_step) {
            const auto step = std::span(norms).subspan(row, std::min(sites_per_step, count - row));
            THIOLSCAN_DISPATCH(block_values)(kernel, blocks_[b], rows, first + row, step, values.data());
            for (std::size_t i = 0; i < step.size(); ++i)
                use(row + i, b * block_size, std::span(values).subspan(i * block_size, blocks_[b].size));
        }
    }
}

void VectorSet::kernel_values(const Kernel& kernel, const Rows& rows, std::size_t first,
                              std::span<double* const> out, std::size_t stride) const {
    for_each_block(kernel, rows, first, out.size(),
                   [&](std::size_t row, std::size_t vector, std::span<const double> values) {
                       double* const target = out[row] + vector * stride;
                       for (std::size_t i = 0; i < values.size(); ++i)
                           target[i * stride] = values[i];
                   });
}

void VectorSet::weighted_sums(const Kernel& kernel, std::span<const double> coefficients, const Rows& rows,
                              std::size_t first, std::span<double> sums) const {
    std::ranges::fill(sums, 0);
    for_each_block(kernel, rows, first, sums.size(),
                   [&](std::size_t row, std::size_t vector, std::span<const double> values) {
                       sums[row] +=
                           THIOLSCAN_DISPATCH(dot)(&coefficients[vector], values.data(), values.size());
                   });
}

} // namespace thiolscan::kernels
#endif
