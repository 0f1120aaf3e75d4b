#include "engine/audit/audit.hpp"

#include "engine/audit/controls.hpp"
#include "engine/evaluate/cross_validation.hpp"
#include "engine/evaluate/experiment.hpp"
#include "engine/threads.hpp"
#include "kernels/context.hpp"

namespace thiolscan {
namespace {

/// The 39 controls that vary one thing step by step use at most this many sites, unless the classifier is
/// cheap.
constexpr std::size_t sweep_sample = 6000;
/// The two baselines have few distinct rows, so a committee of small SVMs does as well as one large.
constexpr std::size_t baseline_problem = 1000;

bool equally_detectable(const Example& example) {
    const kernels::Context context = kernels::describe_context(example.site);
    return context.peptide_has_cysteine == 0 && context.peptide_length >= kernels::log_distance(7) &&
           context.peptide_length <= kernels::log_distance(30);
}

bool needs_adjacent_residues(const Recipe& recipe) {
    return std::ranges::all_of(recipe.encodings, [&](const Encoding* encoding) {
        return encoding->words != nullptr && encoding->words(recipe.window).length > 1;
    });
}

class Auditor {
public:
    Auditor(const Dataset& data, const Recipe& recipe, std::size_t folds, Progress& progress)
        : data_(data), recipe_(recipe), folds_(checked_folds(data.examples, folds, recipe.seed)),
          fold_of_protein_(data.proteins.size()), progress_(progress) {
        for (std::size_t i = 0; i < data.examples.size(); ++i)
            fold_of_protein_[data.examples[i].protein] = folds_.of[i];
        progress.expect((5 + (kernels::alphabet_size - 1) + 2 * potential_radius) * folds);
    }

    /// Returns the native scores.
    std::vector<double> run_main_controls(std::vector<Control>& controls) {
        const Learner learner{recipe_};
        tuned_.resize(folds_.count);
        parallel_each(
            folds_.count,
            [&](std::size_t fold) {
                tuned_[fold] = learner.tuned(folds_.split(data_.examples, fold).training);
            },
            learner.parallel_fits(data_.examples.size()));
        std::vector<double> scores = cross_validate(data_.examples, folds_, tuned_, progress_);
        controls.push_back(
            {"native", evaluate_scores("Native sequences", data_.examples, scores, recipe_.seed)});
        controls.push_back(run("shuffled", "Each protein shuffled",
                               shuffle_proteins(data_, recipe_.seed).examples, {&learner, 1}));
        controls.push_back(run("permuted_labels", "Labels permuted",
                               permute_labels(data_.examples, recipe_.seed), {&learner, 1}));
        controls.push_back(baseline("protein_only", "Whole-protein features only", encodings::protein));
        controls.push_back(
            baseline("detectability_only", "Tryptic detectability only", encodings::detectability));
        Control& among = controls.emplace_back(
            Control{"equally_detectable", evaluate_subset("Native, equally detectable", data_.examples,
                                                          scores, recipe_.seed, equally_detectable)});
        if (!among.evaluation)
            among.obstacle = "the cysteines that are alone in a tryptic peptide of 7 to 30 residues do not "
                             "have both labels";
        return scores;
    }

    void run_sweeps(Audit& out) {
        const bool sampled = recipe_.classifier != Classifier::potential;
        out.sample = sampled ? sweep_sample : 0;
        const std::size_t most = sampled ? sweep_sample : SIZE_MAX;
        for (const char residue : kernels::amino_acids) {
            if (residue == 'C')
                continue;
            // Labels are the same throughout a protein, so there are no negatives to sample within one.
            std::vector<Learner> learners = tuned_;
            for (Learner& learner : learners)
                learner.recipe.negatives_per_positive = 0;
            Control& control = out.other_residues.emplace_back(run(
                {residue}, {residue}, sample_sites(centre_on(data_, residue), most, recipe_.seed), learners));
            if (!control.evaluation)
                control.obstacle +=
                    "; here a residue is a positive if all labelled cysteines of its protein are";
        }

        std::vector<Learner> wide = tuned_;
        for (Learner& learner : wide)
            learner.recipe.window = 2 * potential_radius + 1;
        const Examples sites = sample_proteins(data_.examples, most, recipe_.seed);
        for (std::size_t distance = 1; distance <= potential_radius; ++distance) {
            const std::string key = std::to_string(distance);
            out.widths.push_back(run(key, "Within " + key, keep_places(sites, 1, distance).examples, wide));
            if (distance > 1 && needs_adjacent_residues(recipe_))
                out.pairs.push_back(skip(key, "the recipe's features are runs of adjacent residues"));
            else
                out.pairs.push_back(
                    run(key, "Only +-" + key, keep_places(sites, distance, distance).examples, wide));
        }
    }

private:
    Control skip(std::string key, std::string obstacle) {
        progress_.advance(folds_.count);
        return {std::move(key), {}, std::move(obstacle)};
    }

    Control run(std::string key, std::string name, const Examples& examples,
                std::span<const Learner> learners) {
        Folds folds{folds_.count};
        for (const Example& example : examples)
            folds.of.push_back(fold_of_protein_[example.protein]);
        if (std::string problem = folds_problem(examples, folds); !problem.empty())
            return skip(std::move(key), std::move(problem));
        return {std::move(key),
                evaluate_scores(std::move(name), examples,
                                cross_validate(examples, folds, learners, progress_), recipe_.seed)};
    }

    Control baseline(std::string key, std::string name, const Encoding& encoding) {
        const Learner learner{.recipe = {.encodings = {&encoding}, .seed = recipe_.seed},
                              .largest = baseline_problem};
        return run(std::move(key), std::move(name), data_.examples, {&learner, 1});
    }

    const Dataset& data_;
    const Recipe& recipe_;
    Folds folds_;
    std::vector<std::uint32_t> fold_of_protein_;
    std::vector<Learner> tuned_; ///< by fold, with the settings that its native training sites chose
    Progress& progress_;
};

} // namespace

const Evaluation* Audit::find(std::string_view key) const {
    for (const Control& control : controls)
        if (control.key == key && control.evaluation)
            return &*control.evaluation;
    return nullptr;
}

Audit audit(const LoadedDataset& data, const Recipe& recipe, const AuditOptions& options,
            Progress& progress) {
    Audit out{.method = fmt::format(
                  "Each control is cross-validated in the same {} folds, which keep together proteins joined "
                  "by {}. Intervals (95%) come from resampling those groups. Recipe: {}",
                  options.folds, data.grouping, recipe.text())};
    Auditor auditor(data, recipe, options.folds, progress);
    const std::vector<double> scores = auditor.run_main_controls(out.controls);
    auditor.run_sweeps(out);
    out.positions = position_correlations(data.examples);
    if (options.locations)
        out.localisation = localisation(data.examples, scores, *options.locations, recipe.seed);
    out.ligand_distances = ligand_distances(data.examples, data.states);
    return out;
}

} // namespace thiolscan
