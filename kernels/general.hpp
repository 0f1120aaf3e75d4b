// Kernel values and decision functions for any machine. The norms stay inside the exponent, so nothing
// overflows whatever gamma is.
#pragma once

#include "kernels/machine.hpp"

namespace thiolscan::kernels {

/// Vectors that stay in cache while sites pass by.
template <class Real>
struct VectorBlock {
    static constexpr std::size_t panel = 128 / sizeof(Real);
    static constexpr std::size_t capacity = 256;

    struct Posting {
        std::uint32_t vector;
        Real value;
    };

    std::size_t size = 0;
    Aligned<Real> dense;          ///< [panel][column][vector]
    Aligned<Real> norms, weights; ///< filled up to a multiple of `panel`
    std::vector<std::uint32_t> starts;
    std::vector<Posting> postings; ///< by sparse column
};

/// Vectors laid out for a register-tiled product with the dense block and an inverted index on the sparse.
template <class Real = double>
class VectorSet {
public:
    explicit VectorSet(const Rows& vectors, std::span<const double> coefficients = {});

    /// Stores K(row `first + r`, vector i) at `out[r][i * stride]`.
    void kernel_values(const Kernel& kernel, const Rows& rows, std::size_t first,
                       std::span<double* const> out, std::size_t stride) const;

    /// Stores sum_i coefficients[i] K(row `first + r`, vector i) at `sums[r]`.
    void weighted_sums(const Kernel& kernel, const Rows& rows, std::size_t first,
                       std::span<double> sums) const;

private:
    template <class Use>
    void for_each_block(const Kernel& kernel, const Rows& rows, std::size_t first, std::size_t count,
                        Use use) const;

    std::vector<VectorBlock<Real>> blocks_;
};

extern template class VectorSet<float>;
extern template class VectorSet<double>;

} // namespace thiolscan::kernels
