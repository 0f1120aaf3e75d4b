// The decision function of any machine, from a tile.
#pragma once

#include "kernels/general.hpp"

#include <optional>

namespace thiolscan::kernels {

template <class Real>
struct AnyMachine {
    Kernel kernel;
    VectorSet<Real> vectors;
    std::vector<DenseColumn> columns;
    std::size_t sparse_width;
    double rho;

    AnyMachine(const Machine& machine, std::span<const DenseColumn> dense)
        : kernel(machine.kernel), vectors(machine.vectors, machine.coefficients),
          columns(dense.begin(), dense.end()), sparse_width(machine.vectors.sparse_width), rho(machine.rho) {}

    void decide(const Tile& tile, std::span<double> scores) const {
        vectors.weighted_sums(kernel, expand(tile, columns, sparse_width), 0, scores.first(tile.sites));
        for (double& score : scores.first(tile.sites))
            score -= rho;
    }
};

/// Over twice as fast as double precision. Empty unless the kernel is RBF and the scores stay within about
/// 2e-5.
std::optional<AnyMachine<float>> in_single_precision(Machine machine, std::span<const DenseColumn> columns);

} // namespace thiolscan::kernels
