// Kernel values and decision functions for any machine, in double precision. The norms stay inside the
// exponent, so nothing overflows whatever gamma is.
#pragma once

#include "kernels/machine.hpp"

namespace thiolscan::kernels {

/// Vectors laid out for a register-tiled product with the dense block and an inverted index on the sparse.
class VectorSet {
public:
    static constexpr std::size_t panel = 16;
    static constexpr std::size_t block_size = 256; ///< vectors that stay in cache while sites pass by

    struct Block {
        std::size_t size = 0;
        std::vector<double> dense; ///< [panel][column][vector]
        std::vector<double> norms; ///< filled up to a multiple of `panel`
        std::vector<std::uint32_t> starts;
        std::vector<Rows::Entry> postings; ///< by sparse column; `column` holds the vector
    };

    explicit VectorSet(const Rows& vectors);

    /// Stores K(row `first + r`, vector i) at `out[r][i * stride]`.
    void kernel_values(const Kernel& kernel, const Rows& rows, std::size_t first,
                       std::span<double* const> out, std::size_t stride) const;

    /// Stores sum_i coefficients[i] K(row `first + r`, vector i) at `sums[r]`.
    void weighted_sums(const Kernel& kernel, std::span<const double> coefficients, const Rows& rows,
                       std::size_t first, std::span<double> sums) const;

private:
    template <class Use>
    void for_each_block(const Kernel& kernel, const Rows& rows, std::size_t first, std::size_t count,
                        Use use) const;

    std::vector<Block> blocks_;
};

} // namespace thiolscan::kernels
