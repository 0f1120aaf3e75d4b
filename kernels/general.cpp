#include "kernels/general.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/general.cpp"
#include <hwy/foreach_target.h>

#include "kernels/exp-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace thiolscan::kernels::HWY_NAMESPACE {

template <class Real>
struct BlockKernel {
    using Block = VectorBlock<Real>;
    static constexpr hn::ScalableTag<Real> d{};
    using Vector = hn::Vec<hn::ScalableTag<Real>>;
    using Step = std::array<Vector, sites_per_step>; ///< one register for each site
    static constexpr std::size_t lanes = hn::MaxLanes(d);
    static constexpr std::size_t panel = Block::panel;
    static constexpr std::size_t stride = Block::capacity;

    static HWY_INLINE Step kernel_of(const Kernel& kernel, Step products, const Real* site_norms,
                                     Vector vector_norms) {
        if (kernel.type == KernelType::rbf) {
            const auto unit = static_cast<Real>(kernel.gamma * std::numbers::log2e);
            const auto furthest =
                hn::Set(d, static_cast<Real>(sizeof(Real) == sizeof(float) ? -80 : -900) / unit);
            for (std::size_t site = 0; site < sites_per_step; ++site) {
                const auto minus_distance = hn::MulSub(hn::Set(d, 2), products[site],
                                                       hn::Add(hn::Set(d, site_norms[site]), vector_norms));
                products[site] = hn::Min(hn::Max(minus_distance, furthest), hn::Zero(d));
            }
            return powers_of_two(products, hn::Set(d, unit));
        }
        if (kernel.type == KernelType::polynomial) {
            for (Vector& product : products) {
                const auto base = hn::MulAdd(hn::Set(d, static_cast<Real>(kernel.gamma)), product,
                                             hn::Set(d, static_cast<Real>(kernel.coef0)));
                product = hn::Set(d, 1);
                for (int degree = 0; degree < kernel.degree; ++degree)
                    product = hn::Mul(product, base);
            }
        }
        return products;
    }

    /// Turns the sparse products of `sites_per_step` sites in `values` into their kernel values.
    static void finish(Kernel kernel, const Block& block, const Real* dense, std::size_t width,
                       const Real* norms, Real* HWY_RESTRICT values) {
        const std::size_t count = block.norms.size();
        for (std::size_t first = 0; first < count && width > 0; first += 2 * lanes) {
            std::array<Step, 2> products;
            for (std::size_t half = 0; half < 2; ++half)
                for (std::size_t site = 0; site < sites_per_step; ++site)
                    products[half][site] = hn::LoadU(d, values + site * stride + first + half * lanes);
            const Real* vectors = &block.dense[first / panel * width * panel + first % panel];
            for (std::size_t column = 0; column < width; ++column, vectors += panel) {
                const auto low = hn::LoadU(d, vectors);
                const auto high = hn::LoadU(d, vectors + lanes);
                for (std::size_t site = 0; site < sites_per_step; ++site) {
                    const auto value = hn::Set(d, dense[site * width + column]);
                    products[0][site] = hn::MulAdd(value, low, products[0][site]);
                    products[1][site] = hn::MulAdd(value, high, products[1][site]);
                }
            }
            for (std::size_t half = 0; half < 2; ++half)
                for (std::size_t site = 0; site < sites_per_step; ++site)
                    hn::StoreU(products[half][site], d, values + site * stride + first + half * lanes);
        }
        for (std::size_t first = 0; first < count; first += lanes) {
            Step step;
            for (std::size_t site = 0; site < sites_per_step; ++site)
                step[site] = hn::LoadU(d, values + site * stride + first);
            step = kernel_of(kernel, step, norms, hn::LoadU(d, &block.norms[first]));
            for (std::size_t site = 0; site < sites_per_step; ++site)
                hn::StoreU(step[site], d, values + site * stride + first);
        }
    }

    /// Adds in the same order at every width of register.
    static double weigh(const Block& block, const Real* values) {
        std::array<Vector, panel / lanes> sums;
        sums.fill(hn::Zero(d));
        for (std::size_t first = 0; first < block.weights.size(); first += panel)
            for (std::size_t i = 0; i < sums.size(); ++i)
                sums[i] = hn::MulAdd(hn::LoadU(d, &block.weights[first + i * lanes]),
                                     hn::LoadU(d, values + first + i * lanes), sums[i]);
        for (std::size_t half = sums.size() / 2; half > 0; half /= 2)
            for (std::size_t i = 0; i < half; ++i)
                sums[i] = hn::Add(sums[i], sums[i + half]);
        std::array<Real, lanes> last;
        hn::StoreU(sums[0], d, last.data());
        for (std::size_t half = lanes / 2; half > 0; half /= 2)
            for (std::size_t i = 0; i < half; ++i)
                last[i] += last[i + half];
        return last[0];
    }
};

} // namespace thiolscan::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "kernels/dispatch.hpp"

namespace thiolscan::kernels {

template <class Real>
VectorSet<Real>::VectorSet(const Rows& vectors, std::span<const double> coefficients) {
    constexpr std::size_t panel = VectorBlock<Real>::panel;
    const std::size_t width = vectors.dense_width;
    for (std::size_t first = 0; first < vectors.size(); first += VectorBlock<Real>::capacity) {
        VectorBlock<Real>& block = blocks_.emplace_back();
        block.size = std::min(block.capacity, vectors.size() - first);
        block.norms.resize(round_up(block.size, panel));
        block.weights = block.norms;
        block.dense.resize(block.norms.size() * width);
        block.starts.resize(vectors.sparse_width + 1);
        for (std::size_t i = 0; i < block.size; ++i) {
            block.norms[i] = static_cast<Real>(vectors.squared_norm(first + i));
            block.weights[i] = static_cast<Real>(coefficients.empty() ? 0 : coefficients[first + i]);
            for (std::size_t column = 0; column < width; ++column)
                block.dense[(i / panel * width + column) * panel + i % panel] =
                    static_cast<Real>(vectors.dense_of(first + i)[column]);
            for (const Rows::Entry& entry : vectors.sparse_of(first + i))
                ++block.starts[entry.column + 1];
        }
        std::partial_sum(block.starts.begin(), block.starts.end(), block.starts.begin());
        block.postings.resize(block.starts.back());
        std::vector<std::uint32_t> next = block.starts;
        for (std::uint32_t i = 0; i < block.size; ++i)
            for (const Rows::Entry& entry : vectors.sparse_of(first + i))
                block.postings[next[entry.column]++] = {i, static_cast<Real>(entry.value)};
    }
}

/// Calls `use(row, block, values)`.
template <class Real>
template <class Use>
void VectorSet<Real>::for_each_block(const Kernel& kernel, const Rows& rows, std::size_t first,
                                     std::size_t count, Use use) const {
    constexpr std::size_t stride = VectorBlock<Real>::capacity;
    const std::size_t width = rows.dense_width;
    std::vector<Real> norms(round_up(count, sites_per_step));
    std::vector<Real> dense(norms.size() * width);
    for (std::size_t row = 0; row < count; ++row) {
        norms[row] = static_cast<Real>(rows.squared_norm(first + row));
        std::ranges::transform(rows.dense_of(first + row), dense.data() + row * width,
                               [](double value) { return static_cast<Real>(value); });
    }
    const auto finish = THIOLSCAN_DISPATCH(BlockKernel<Real>::finish);
    alignas(64) std::array<Real, sites_per_step * stride> values{};
    for (const VectorBlock<Real>& block : blocks_) {
        for (std::size_t step = 0; step < count; step += sites_per_step) {
            const std::size_t sites = std::min(sites_per_step, count - step);
            values.fill(0);
            for (std::size_t site = 0; site < sites; ++site)
                for (const Rows::Entry& entry : rows.sparse_of(first + step + site))
                    for (std::size_t i = block.starts[entry.column]; i < block.starts[entry.column + 1]; ++i)
                        values[site * stride + block.postings[i].vector] +=
                            static_cast<Real>(entry.value) * block.postings[i].value;
            finish(kernel, block, dense.data() + step * width, width, &norms[step], values.data());
            for (std::size_t site = 0; site < sites; ++site)
                use(step + site, block, &values[site * stride]);
        }
    }
}

template <class Real>
void VectorSet<Real>::kernel_values(const Kernel& kernel, const Rows& rows, std::size_t first,
                                    std::span<double* const> out, std::size_t stride) const {
    for_each_block(kernel, rows, first, out.size(),
                   [&](std::size_t row, const VectorBlock<Real>& block, const Real* values) {
                       double* const target = out[row] + static_cast<std::size_t>(&block - blocks_.data()) *
                                                             block.capacity * stride;
                       for (std::size_t i = 0; i < block.size; ++i)
                           target[i * stride] = values[i];
                   });
}

template <class Real>
void VectorSet<Real>::weighted_sums(const Kernel& kernel, const Rows& rows, std::size_t first,
                                    std::span<double> sums) const {
    std::ranges::fill(sums, 0);
    const auto weigh = THIOLSCAN_DISPATCH(BlockKernel<Real>::weigh);
    for_each_block(kernel, rows, first, sums.size(),
                   [&](std::size_t row, const VectorBlock<Real>& block, const Real* values) {
                       sums[row] += weigh(block, values);
                   });
}

template class VectorSet<float>;
template class VectorSet<double>;

} // namespace thiolscan::kernels
#endif
