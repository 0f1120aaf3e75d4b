// The decision function of RBF and polynomial machines with thousands of vectors, as a register-tiled
// product.
//
// With features measured from the vectors' mean, either kernel is a function of
//
//     y = slope x.s + (a term of the site) + (a term of the vector):
//
// 2^y for RBF, where the two terms are the precomputed norms, and a polynomial in y otherwise. The scores
// stay within about 2e-5; a site that lies too far out for that goes to `AnyMachine`. AVX2 and AVX-512 add in
// the same order and so give the same bits.
#pragma once

#include "kernels/any_machine.hpp"

#include <optional>

namespace thiolscan::kernels {

/// A dense feature can enter an integer product if its scale is a multiple of 1 / `scale_steps`.
inline constexpr int scale_steps = 256;

/// `Value` is the type of the factors of x.s. `std::int16_t` is twice as fast as `float`, and suits machines
/// whose vectors are sites and whose features are counts with such scales. `Real` is the type of all that
/// follows the product; large coefficients need `double`.
template <class V, class R>
struct Tiled {
    using Value = V;
    using Real = R;
    static constexpr bool integer = std::is_integral_v<Value>;
    using WordValue = std::conditional_t<integer, std::uint8_t, float>;

    static constexpr std::size_t per_slot = 4 / sizeof(Value); ///< columns that share 32 bits
    static constexpr std::size_t panel = 32;                   ///< vectors that are stored together
    static constexpr std::size_t block_size = 128;             ///< vectors that stay in the first cache
    /// Two rows of counts within this squared norm have a product that fits in a byte.
    static constexpr std::uint32_t largest_word_norm = 255;

    struct Block {
        Aligned<Value> dense;              ///< [panel][slot][vector][per_slot]
        Aligned<Real> terms, weights;      ///< filled up to a multiple of `panel`
        std::vector<std::uint16_t> row_of; ///< by sparse column; row 0 is all zeros
        Aligned<WordValue> word_values;    ///< [row][vector]
    };

    /// How a raw feature, less `origin`, enters the product and the site's term.
    struct Column {
        double origin = 0;
        double factor = 0;
        double weight = 0; ///< the square of the feature's scale
        double pull = 0;   ///< of a polynomial's term; 0 for RBF
    };

    AnyMachine exact;
    std::vector<Column> columns;
    std::vector<Block> blocks;
    double slope = 0;
    double largest_norm = 0;  ///< squared, of a site that `exact` need not score
    std::vector<Real> powers; ///< a polynomial's factors of y^degree down to y
    double constant = 0;

    /// Empty unless the machine suits `Value` and `Real` is enough for its own vectors.
    static std::optional<Tiled> compile(const Machine& machine, std::span<const DenseColumn> dense);

    void decide(const Tile& tile, std::span<double> scores) const;

    static constexpr std::size_t slots(std::size_t width) { return (width + per_slot - 1) / per_slot; }
};

} // namespace thiolscan::kernels
