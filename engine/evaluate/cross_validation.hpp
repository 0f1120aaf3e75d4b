// Scoring every site with a model that was trained without its fold.
#pragma once

#include "engine/evaluate/folds.hpp"
#include "engine/progress.hpp"
#include "engine/train/fit.hpp"

namespace thiolscan {

/// `learners` has one for all folds, or one for each. Advances `progress` once for each fold. `beside` is one
/// more fit, which runs along with those of the folds.
std::vector<double> cross_validate(const Examples& examples, const Folds& folds,
                                   std::span<const Learner> learners, Progress& progress,
                                   const std::function<void()>& beside = {});

} // namespace thiolscan
