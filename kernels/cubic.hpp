// A polynomial machine of degree 3, the usual one, multiplied out. On 20 dense features it has 1,771
// monomials, however many vectors it came from. All of it is double precision.
#pragma once

#include "kernels/machine.hpp"

#include <optional>

namespace thiolscan::kernels {

struct Cubic {
    std::vector<DenseColumn> columns;
    /// Of x_i x_j x_k for i <= j <= k, in that order. One more feature, which is always 1, gives the lower
    /// powers.
    std::vector<double> factors;
    double rho = 0;

    /// Empty unless the monomials are far less work than the vectors.
    static std::optional<Cubic> compile(const Machine& machine, std::span<const DenseColumn> columns);

    void decide(const Tile& tile, std::span<double> scores) const;
};

} // namespace thiolscan::kernels
