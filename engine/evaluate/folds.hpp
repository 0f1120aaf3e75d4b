// Sharing sites out among folds so that relatives stay together and each fold has its share of both labels.
#pragma once

#include "engine/examples.hpp"

namespace thiolscan {

struct Split {
    Examples training, test;
};

struct Folds {
    std::size_t count = 0;
    std::vector<std::uint32_t> of; ///< by example

    [[nodiscard]] Split split(const Examples& examples, std::size_t fold) const;
};

bool has_both_labels(const Examples& examples);
std::size_t count_groups(const Examples& examples);

/// Fails unless both labels remain for training when any one fold is left out.
Folds stratified_folds(const Examples& examples, std::size_t count, std::uint64_t seed);

/// The same, but it first fails unless each label occurs in as many groups as there are folds.
Folds checked_folds(const Examples& examples, std::size_t count, std::uint64_t seed);

/// One fold for each protein, whatever its group: the second paper's jack-knife.
Folds protein_folds(const Examples& examples);

/// Why the folds cannot be trained, or nothing if they can.
std::string folds_problem(const Examples& examples, const Folds& folds);

} // namespace thiolscan
