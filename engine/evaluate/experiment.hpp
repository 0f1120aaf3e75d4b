// What `evaluate` does: cross-validate a recipe, alone or beside variants of it, or test a finished model.
#pragma once

#include "engine/evaluate/evaluation.hpp"
#include "engine/evaluate/folds.hpp"
#include "engine/model/model.hpp"
#include "engine/progress.hpp"

namespace thiolscan {

enum class Comparison : std::uint8_t { encodings, windows, kernels, classifiers };
inline constexpr std::array<std::string_view, 4> comparison_names{"encodings", "windows", "kernels",
                                                                  "classifiers"};

struct Protocol {
    std::size_t folds = 5;
    bool jackknife = false; ///< one fold for each protein
    /// Negatives are sampled and features selected once, on all sites, and folds ignore groups. Every figure
    /// then comes with its twin on permuted labels.
    bool paper = false;

    bool operator==(const Protocol&) const = default;
};

struct Result {
    Evaluation actual;
    std::optional<Evaluation> permuted;
};

struct Experiment {
    std::string method; ///< a sentence on what was done
    Result result;
    Examples examples; ///< those that were scored
    Folds folds;       ///< none for a finished model
    std::vector<double> scores;

    std::optional<Comparison> comparison;
    std::vector<Result> variants;

    std::size_t proteins = 0;
    std::optional<std::size_t>
        trained_proteins;             ///< test proteins with a sequence that the model was trained on
    std::optional<Evaluation> unseen; ///< without those
};

Experiment cross_validate_recipe(const Examples& examples, const Recipe& recipe, const Protocol& protocol,
                                 std::optional<Comparison> comparison, Progress& progress);

Experiment test_model(const Examples& examples, const Model& model, std::uint64_t seed);

/// The same sites, with the labels shuffled among them.
Examples permute_labels(Examples examples, std::uint64_t seed);

} // namespace thiolscan
