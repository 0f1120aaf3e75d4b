// The decision function of a linear machine, whose vectors add up to a single one.
#pragma once

#include "kernels/machine.hpp"

namespace thiolscan::kernels {

struct Linear {
    std::vector<double> byte_weights, real_weights,
        word_weights; ///< for raw values: the scaling is folded in
    double constant = 0;

    static Linear compile(const Machine& machine, std::span<const DenseColumn> columns);

    void decide(const Tile& tile, std::span<double> scores) const;
};

} // namespace thiolscan::kernels
