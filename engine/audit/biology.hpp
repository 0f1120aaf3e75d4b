// The second paper's descriptive analyses, which train nothing.
#pragma once

#include "engine/evaluate/evaluation.hpp"
#include "io/sites/site_list.hpp"

namespace thiolscan {

/// Pearson's r; NaN where a vector is constant.
struct Correlations {
    std::vector<std::string> rows, columns;
    std::vector<std::vector<double>> values;
};

/// Between the places of the potential, each taken as its 20 frequency ratios (the paper's Supplementary
/// Table 3).
Correlations position_correlations(const Examples& examples);

struct Localisation {
    /// Between the mean compositions of the proteins in each location and of those whose cysteines are all,
    /// partly or never positive.
    Correlations compositions;
    /// The same after taking away the mean of all proteins, which dominates every composition.
    Correlations departures;
    /// Calling every cysteine of an extracellular protein a site and no other, and the model on the same
    /// cysteines: those of proteins with a known location.
    std::optional<Evaluation> rule, model;
};

/// `locations` is by protein: lower case, and empty where unknown.
Localisation localisation(const Examples& examples, std::span<const double> scores,
                          std::span<const std::string> locations, std::uint64_t seed);

/// Of the metal-bound cysteines that lie 1 to 20 residues from another, the percentage at each distance.
/// Empty if there are none.
std::vector<double> ligand_distances(const Examples& examples, std::span<const io::State> states);

} // namespace thiolscan
