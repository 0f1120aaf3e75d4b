// The second paper as a tool: a recipe is retrained under controls that each take away one possible cause of
// its skill, in the same grouped folds.
#pragma once

#include "engine/audit/biology.hpp"
#include "engine/dataset/load.hpp"
#include "engine/evaluate/evaluation.hpp"
#include "engine/model/recipe.hpp"
#include "engine/progress.hpp"

namespace thiolscan {

struct Control {
    std::string key;
    std::optional<Evaluation> evaluation;
    std::string obstacle; ///< why the control does not apply, if it does not
};

struct Audit {
    std::string method;
    /// native, shuffled, permuted_labels, protein_only, detectability_only, equally_detectable
    std::vector<Control> controls;
    std::vector<Control> other_residues, widths, pairs;
    std::size_t sample = 0; ///< the sites that each of those three uses at most; 0 for all
    Correlations positions;
    std::optional<Localisation> localisation;
    std::vector<double> ligand_distances;

    /// Null if that control does not apply.
    [[nodiscard]] const Evaluation* find(std::string_view key) const;
};

struct AuditOptions {
    std::size_t folds = 5;
    std::optional<std::vector<std::string>> locations; ///< by protein
};

Audit audit(const LoadedDataset& data, const Recipe& recipe, const AuditOptions& options, Progress& progress);

} // namespace thiolscan
