// The RBF decision function in 8-bit arithmetic, for machines whose vectors lie on an integer grid.
//
//     f(x) = exp(-g |x|^2) sum_i w_i exp(2g x.s_i) - rho,    w_i = a_i exp(-g |s_i|^2)
//
// On the grid, 2g x.s_i is a constant plus `unit` times an integer dot product, which is computed exactly.
// The rest is single precision, with a relative error of about 2e-7 in each term. AVX2 and AVX-512 add in
// the same order and so give the same bits.
#pragma once

#include "kernels/machine.hpp"

#include <optional>

namespace thiolscan::kernels {

/// Features whose raw values add up to at most `limit` at every site. These bound the dot products.
struct Pool {
    std::vector<std::size_t> columns; ///< numbered across the dense and the sparse block
    double limit = 0;
};

/// Moves the vectors of an RBF machine to the finest grid on which no dot product overflows, and returns its
/// unit. The coefficients need refitting afterwards. All `columns` are bytes.
double snap_to_grid(Machine& machine, std::span<const DenseColumn> columns, std::span<const Pool> pools);

struct ByteRbf {
    static constexpr std::size_t panel = 32; ///< vectors that are stored together

    std::size_t quads = 0;         ///< runs of four byte features in use
    Aligned<std::int8_t> dense;    ///< [panel][quad][vector][4]
    Aligned<std::int16_t> sparse;  ///< [column][vector][2], the second being 0
    Aligned<float> weights;        ///< filled up to a multiple of `panel`
    Aligned<float> scales, shifts; ///< raw byte to feature; 0 for bytes that the model leaves out
    float unit = 0;                ///< as a power of two, like `minus_gamma`
    float minus_gamma = 0;
    double rho = 0;

    /// Empty unless the machine lies on the grid and single precision is enough for it.
    static std::optional<ByteRbf> compile(const Machine& machine, double unit,
                                          std::span<const DenseColumn> columns, std::span<const Pool> pools);

    void decide(const Tile& tile, std::span<double> scores) const;
};

} // namespace thiolscan::kernels
