#include "engine/train/fit.hpp"

#include "engine/evaluate/folds.hpp"
#include "engine/evaluate/metrics.hpp"
#include "engine/model/scorer.hpp"
#include "engine/train/budget.hpp"
#include "engine/train/potential.hpp"
#include "engine/train/rivals.hpp"
#include "engine/train/sampling.hpp"
#include "engine/train/selection.hpp"

#include "io/error.hpp"

namespace thiolscan {
namespace {

constexpr std::size_t inner_folds = 3;

/// Sampled training sites, with their features.
struct Problem {
    FeatureSpace features;
    Rows rows;
    std::vector<bool> labels;
};

Examples sampled(const Recipe& recipe, const Examples& training) {
    Examples examples = sample_negatives(training, recipe.negatives_per_positive, recipe.seed);
    if (count_positives(examples) == examples.size())
        fail("--negatives-per-positive leaves no negatives to train on, because it draws them only from "
             "proteins that have a positive");
    return examples;
}

Problem pose(const Learner& learner, const Examples& training, std::size_t select) {
    const Recipe& recipe = learner.recipe;
    const Examples examples = sampled(recipe, training);
    const bool keeps_vectors =
        recipe.classifier == Classifier::svm && recipe.kernel != KernelType::linear && recipe.budget == 0;
    Problem problem{learn_features(learner.feature_source != nullptr ? *learner.feature_source : examples,
                                   recipe.encodings, recipe.window, select, keeps_vectors)};
    problem.rows = problem.features.rows(sites_of(examples));
    for (const Example& example : examples)
        problem.labels.push_back(example.label);
    return problem;
}

/// The polynomial kernel, unlike RBF, grows with the sites' distance from the origin. libsvm caches it in
/// single precision, and does not converge where that distance dwarfs their differences.
double polynomial_gamma(const Rows& rows, double variance) {
    double mean_square = 0;
    for (std::size_t row = 0; row < rows.size(); ++row)
        mean_square += rows.squared_norm(row) / static_cast<double>(rows.size());
    return std::min(0.3 / variance, 8 / mean_square);
}

/// One predictor for each of the recipe's costs, with every support vector.
std::vector<Predictor> solve(const Learner& learner, const Problem& problem, Tunable gamma) {
    const Recipe& recipe = learner.recipe;
    // Two random sites are 2v apart, squared, so the automatic RBF kernel is e^-1.2 between them. To first
    // order that kernel is the linear one times 2 gamma, which gives the linear kernel its automatic cost.
    const double variance = std::max(total_variance(problem.rows), 1e-6);
    const bool linear = recipe.kernel == KernelType::linear;
    const bool polynomial = recipe.kernel == KernelType::polynomial;
    const double automatic = polynomial ? polynomial_gamma(problem.rows, variance) : 0.6 / variance;
    const kernels::Kernel kernel{recipe.kernel, linear ? 1 : gamma.resolve(automatic),
                                 polynomial ? 1.0 : 0.0};
    std::vector<double> costs(recipe.cost.size());
    std::ranges::transform(recipe.cost, costs.begin(),
                           [&](Tunable cost) { return cost.resolve(linear ? 0.6 / variance : 0.5); });

    std::vector<Predictor> predictors;
    for (kernels::Machine& machine :
         train_svm(problem.rows, problem.labels, kernel, costs, recipe.seed, learner.largest)) {
        if (linear) {
            const std::vector<double> weights = summed_vector(machine);
            machine.vectors = machine.vectors.like();
            machine.vectors.append(weights);
            machine.coefficients = {1};
        }
        predictors.push_back(
            {.features = problem.features, .machine = std::move(machine), .cost = costs[predictors.size()]});
    }
    return predictors;
}

/// One set of scores for each value of k, or a single one.
std::vector<std::vector<double>> rival_scores(const Recipe& recipe, const Problem& problem,
                                              const Examples& test) {
    const Rows rows = problem.features.rows(sites_of(test));
    return recipe.classifier == Classifier::knn ? nearest_neighbours(problem.rows, problem.labels, rows)
                                                : std::vector<std::vector<double>>{random_forest(
                                                      problem.rows, problem.labels, rows, recipe.seed)};
}

/// Drops the settings that would make no difference.
Recipe distinct_settings(Recipe recipe) {
    std::size_t selectable = 0;
    for (const Encoding* encoding : recipe.encodings)
        selectable += encoding->in_paper ? encoding->features(recipe.window).size() : 0;
    std::vector<std::size_t> counts;
    for (const std::size_t count : recipe.select)
        if (const std::size_t kept = count < selectable ? count : 0; std::ranges::count(counts, kept) == 0)
            counts.push_back(kept);
    recipe.select = counts;
    if (recipe.classifier != Classifier::svm)
        recipe.cost.resize(1);
    if (recipe.classifier != Classifier::svm || recipe.kernel == KernelType::linear)
        recipe.gamma.resize(1);
    return recipe;
}

/// Adds each setting's AUC to `aucs`, which runs through feature counts, then gammas, then costs or values of
/// k.
void try_settings(const Learner& learner, const Split& split, std::span<double> aucs) {
    const Recipe& recipe = learner.recipe;
    auto next = aucs.begin();
    for (const std::size_t select : recipe.select) {
        const Problem problem = pose(learner, split.training, select);
        if (recipe.classifier != Classifier::svm) {
            for (const std::vector<double>& scores : rival_scores(recipe, problem, split.test))
                *next++ += auc(split.test, scores);
            continue;
        }
        for (const Tunable gamma : recipe.gamma)
            for (const Predictor& predictor : solve(learner, problem, gamma))
                *next++ += auc(split.test, Scorer(predictor).score(sites_of(split.test)));
    }
}

} // namespace

Learner Learner::tuned(const Examples& training) const {
    Learner learner = *this;
    learner.recipe = distinct_settings(recipe);
    Recipe& grid = learner.recipe;
    const bool needs_k = recipe.classifier == Classifier::knn && !neighbours;
    const std::size_t innermost =
        recipe.classifier == Classifier::knn ? neighbour_counts.size() : grid.cost.size();
    std::vector<double> aucs(grid.select.size() * grid.gamma.size() * innermost);
    if (!needs_k && grid.select.size() * grid.gamma.size() * grid.cost.size() == 1)
        return learner;

    const Folds folds = stratified_folds(training, inner_folds, recipe.seed);
    for (std::size_t fold = 0; fold < folds.count; ++fold)
        if (const Split split = folds.split(training, fold); has_both_labels(split.test))
            try_settings(learner, split, aucs);
    const auto best = static_cast<std::size_t>(std::ranges::max_element(aucs) - aucs.begin());
    grid.select = {grid.select[best / innermost / grid.gamma.size()]};
    grid.gamma = {grid.gamma[best / innermost % grid.gamma.size()]};
    grid.cost = {grid.cost[best % grid.cost.size()]};
    if (needs_k)
        learner.neighbours = best % innermost;
    return learner;
}

Predictor Learner::fit(const Examples& training) const {
    if (recipe.classifier == Classifier::potential)
        return as_predictor(learn_potential(sampled(recipe, training), recipe.window));
    const Learner chosen = tuned(training);
    const Problem problem = pose(*this, training, chosen.recipe.select[0]);
    Predictor predictor = std::move(solve(chosen, problem, chosen.recipe.gamma[0])[0]);
    if (recipe.budget > 0)
        fit_to_budget(predictor, problem.rows, recipe.budget, recipe.seed);
    return predictor;
}

std::vector<double> Learner::predict(const Examples& training, const Examples& test) const {
    if (recipe.classifier == Classifier::knn || recipe.classifier == Classifier::forest) {
        const Learner chosen = tuned(training);
        return rival_scores(recipe, pose(*this, training, chosen.recipe.select[0]),
                            test)[chosen.neighbours.value_or(0)];
    }
    const Predictor predictor = fit(training);
    return Scorer(predictor).score(sites_of(test));
}

std::size_t Learner::parallel_fits(std::size_t sites) const {
    constexpr std::size_t memory = 2'500'000'000;
    constexpr std::size_t bytes_per_site = 2000;
    const std::size_t each =
        (recipe.classifier == Classifier::svm ? svm_memory(sites) : 1) + sites * bytes_per_site;
    return std::max<std::size_t>(1, memory / each);
}

} // namespace thiolscan
