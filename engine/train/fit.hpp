// From a recipe and training sites to scores. Everything that is learned from labels is learned here, from
// the sites that are passed in, so cross-validation has only to keep the test sites out.
#pragma once

#include "engine/model/model.hpp"
#include "engine/train/svm.hpp"

namespace thiolscan {

struct Learner {
    Recipe recipe;
    /// If set, features are selected and scaled on these sites, not on the training sites. That is a leak: it
    /// serves only to show what the first paper's protocol may have done.
    const Examples* feature_source = nullptr;
    std::size_t largest = largest_problem; ///< see `train_svm`
    std::optional<std::size_t> neighbours; ///< which of `neighbour_counts`, once that is chosen

    /// The recipe with one feature count, cost, gamma and k: those with the best mean AUC in three grouped
    /// folds.
    [[nodiscard]] Learner tuned(const Examples& training) const;

    /// For an SVM or the potential.
    [[nodiscard]] Predictor fit(const Examples& training) const;

    /// For any classifier. A score above 0 calls a site.
    [[nodiscard]] std::vector<double> predict(const Examples& training, const Examples& test) const;

    /// How many fits on this many sites may run at a time, within about 2.5 GB.
    [[nodiscard]] std::size_t parallel_fits(std::size_t sites) const;
};

} // namespace thiolscan
