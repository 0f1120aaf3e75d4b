// The decision function of a linear machine, whose vectors add up to a single one.
#pragma once

#include "kernels/machine.hpp"

namespace thiolscan::kernels {

/// The weights are for raw values: the scaling is folded in.
struct Linear {
    /// A byte's weight is (high * base + low) * step, to 30 bits. The sums fit in 32 bits for up to 256
    /// bytes.
    static constexpr std::int64_t base = 1 << 15;

    Aligned<std::int16_t> high_steps, low_steps;
    double step = 0;
    Aligned<double> real_weights;
    std::vector<double> word_weights;
    double constant = 0;

    static Linear compile(const Machine& machine, std::span<const DenseColumn> columns);

    void decide(const Tile& tile, std::span<double> scores) const;
};

} // namespace thiolscan::kernels
