// Solvent-accessible areas of sulphur atoms, from FreeSASA: Lee and Richards' method, a probe of 1.4 A,
// NACCESS radii.
#pragma once

#include "io/structure/structure.hpp"

namespace thiolscan {

/// By cysteine, in square angstroms; NaN without a sulphur. All polymer atoms of the model shield it, and no
/// ligand.
std::vector<double> sulphur_areas(const io::Structure& structure);

} // namespace thiolscan
