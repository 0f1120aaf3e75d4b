// The first paper's Figures 3 and 4: accessible area and pKa of sites against the other cysteines.
#pragma once

#include "engine/structure/placement.hpp"
#include "io/report/document.hpp"

namespace thiolscan {

std::string analysis_json(std::span<const Observation> observations);
io::Document analysis_document(std::span<const Observation> observations);

} // namespace thiolscan
