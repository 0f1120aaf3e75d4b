// A model: what scores a site, and the record of how it was made and how well it did.
#pragma once

#include "engine/encoding/feature_space.hpp"
#include "engine/model/recipe.hpp"

#include <map>
#include <optional>

namespace thiolscan {

struct Predictor {
    FeatureSpace features;
    kernels::Machine machine;
    double unit = 0; ///< of the integer grid that the vectors lie on; 0 if there is none
    double cost = 0; ///< the C that was used; 0 if unknown or not an SVM
};

/// The shares of out-of-fold negatives that score below the thresholds for low, medium and high confidence.
inline constexpr std::array specificities{0.80, 0.90, 0.95};
using Thresholds = std::array<double, specificities.size()>;

struct TrainingRecord {
    std::string digest;
    std::size_t sites = 0;
    std::size_t positives = 0;
    std::size_t groups = 0;
    std::vector<std::uint64_t> proteins; ///< sorted hashes of the sequences

    bool operator==(const TrainingRecord&) const = default;
};

struct Model {
    Predictor predictor;
    std::optional<Recipe> recipe;         ///< an imported model has none
    std::optional<Thresholds> thresholds; ///< an imported model has them only if it was calibrated
    TrainingRecord training;
    std::size_t folds = 0;
    std::map<std::string, double> figures; ///< cross-validated

    // Set on loading.
    std::string name;
    std::string digest;
};

} // namespace thiolscan
