// The decision function of any machine, in double precision.
#pragma once

#include "kernels/general.hpp"

namespace thiolscan::kernels {

struct AnyMachine {
    Kernel kernel;
    VectorSet<double> vectors;
    std::vector<DenseColumn> columns;
    std::size_t sparse_width;
    double rho;

    AnyMachine(const Machine& machine, std::span<const DenseColumn> dense)
        : kernel(machine.kernel), vectors(machine.vectors, machine.coefficients),
          columns(dense.begin(), dense.end()), sparse_width(machine.vectors.sparse_width), rho(machine.rho) {}

    void decide(const Tile& tile, std::span<double> scores) const;
    /// Sets the scores of only these sites of the tile.
    void decide(const Tile& tile, std::span<const std::size_t> sites, std::span<double> scores) const;
};

} // namespace thiolscan::kernels
