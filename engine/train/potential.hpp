// The second paper's potential: for each place in the window and each residue, how much more frequent it is
// around sites than around the other cysteines. A site's score is the sum of the logs of these ratios.
#pragma once

#include "engine/model/model.hpp"

namespace thiolscan {

/// By place in the window, then by residue.
using PotentialMatrix = std::vector<std::array<double, kernels::alphabet_size>>;

/// The log ratios, with one added to every count. The centre's row is zero.
PotentialMatrix learn_potential(const Examples& examples, std::size_t window);

/// The potential is a linear machine on the binary encoding.
Predictor as_predictor(const PotentialMatrix& matrix);

} // namespace thiolscan
