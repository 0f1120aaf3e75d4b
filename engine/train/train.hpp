// Making a whole model: the predictor, its cross-validated figures and its confidence thresholds.
#pragma once

#include "engine/model/model.hpp"
#include "engine/progress.hpp"

namespace thiolscan {

Model train_model(const Dataset& data, const Recipe& recipe, std::size_t folds, Progress& progress);

/// `scores` must come from models that did not see these sites.
Thresholds thresholds_from(const Examples& examples, std::span<const double> scores);

/// How a model remembers a training protein.
std::uint64_t sequence_hash(std::string_view sequence);

} // namespace thiolscan
