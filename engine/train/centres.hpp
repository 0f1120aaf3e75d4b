// Placing the few vectors of a budgeted RBF machine.
#pragma once

#include "engine/random.hpp"
#include "kernels/machine.hpp"

namespace thiolscan {

/// The first `count` rows, pulled half way to the mean of all.
kernels::Rows starting_centres(const kernels::Rows& rows, std::size_t count);

/// Moves vectors, coefficients and rho by stochastic gradient descent (Adam) so that the machine's scores on
/// `rows` approach `targets` in the least-squares sense.
void improve_centres(kernels::Machine& machine, const kernels::Rows& rows, std::span<const double> targets,
                     Random& random);

} // namespace thiolscan
