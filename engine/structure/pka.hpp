// pKa values from PROPKA, which runs as a program of its own.
#pragma once

#include "io/structure/structure.hpp"

namespace thiolscan {

/// Fails, saying how to install it, unless `program` can be started.
void require_propka(const std::string& program);

/// By cysteine; NaN for one that is bonded or modified, or that PROPKA gives no value.
std::vector<double> cysteine_pkas(const io::Structure& structure, const std::string& program);

} // namespace thiolscan
