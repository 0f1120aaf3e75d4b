// Scoring every site with a model that was trained without its fold.
#pragma once

#include "engine/evaluate/folds.hpp"
#include "engine/progress.hpp"
#include "engine/train/fit.hpp"

namespace thiolscan {

/// Advances `progress` once for each fold. `beside` is one more fit, which runs along with those of the
/// folds.
std::vector<double> cross_validate(const Examples& examples, const Folds& folds, const Learner& learner,
                                   Progress& progress, const std::function<void()>& beside = {});

} // namespace thiolscan
