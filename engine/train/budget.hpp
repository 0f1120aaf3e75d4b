// Replacing the thousands of support vectors of an RBF machine by a few that give nearly the same scores.
#pragma once

#include "engine/model/model.hpp"

namespace thiolscan {

/// `rows` are the training sites. No label is used: the new vectors are fitted to the old machine's scores.
/// Where all dense features are bytes, the result lies on an integer grid.
void fit_to_budget(Predictor& predictor, const Rows& rows, std::size_t budget, std::uint64_t seed);

} // namespace thiolscan
