// A model in words and figures.
#pragma once

#include "engine/model/model.hpp"

namespace thiolscan {

std::string describe(const Model& model);

} // namespace thiolscan
