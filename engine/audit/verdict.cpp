#include "engine/audit/verdict.hpp"

#include <numbers>

namespace thiolscan {

namespace {

/// In cross-validation each site helps to score the others and they help to score it, which near chance can
/// double the variance that resampling sees.
bool above_chance(const Evaluation& evaluation, double Metrics::* measure = &Metrics::auc) {
    const double value = evaluation.metrics.*measure;
    return value > 0.5 && value - 0.5 > std::numbers::sqrt2 * (value - evaluation.intervals.low.*measure);
}

} // namespace

Verdict verdict_on(const Audit& audit) {
    Verdict verdict;
    const auto say = [&]<class... Args>(fmt::format_string<Args...> format, Args&&... args) {
        verdict.sentences.push_back(fmt::format(format, std::forward<Args>(args)...));
    };
    const Evaluation& native = *audit.find("native");
    const auto share = [&](const Evaluation& control) {
        return std::clamp((control.metrics.auc - 0.5) / (native.metrics.auc - 0.5), 0.0, 1.0);
    };

    if (!above_chance(native)) {
        say("The recipe shows no skill on these data: its AUC of {:.3f} cannot be told from chance.",
            native.metrics.auc);
        return verdict;
    }
    if (const Evaluation* shuffled = audit.find("shuffled")) {
        const double local = verdict.local_share.emplace(1 - share(*shuffled));
        say("The skill is {}: shuffling each protein takes the AUC from {:.3f} to {:.3f}, so {:.0f}% of it "
            "depends on the order of the residues.",
            local >= 2.0 / 3  ? "mostly local sequence"
            : local > 1.0 / 3 ? "partly local sequence"
                              : "mostly not local sequence",
            native.metrics.auc, shuffled->metrics.auc, 100 * local);
    }
    if (const Evaluation* protein = audit.find("protein_only"))
        say("Whole-protein features alone reach {:.0f}% of the skill (AUC {:.3f}).", 100 * share(*protein),
            protein->metrics.auc);
    if (const Evaluation* detectable = audit.find("detectability_only"))
        say("The length and cysteine content of the tryptic peptide alone reach {:.0f}% (AUC {:.3f}).",
            100 * share(*detectable), detectable->metrics.auc);
    if (const Evaluation* among = audit.find("equally_detectable"))
        say("Among equally detectable cysteines the AUC is {:.3f}.", among->metrics.auc);
    if (!std::isnan(native.metrics.within_protein_auc))
        say("Within a protein it {} positives from negatives (AUC {:.3f}).",
            above_chance(native, &Metrics::within_protein_auc) ? "does tell" : "is not shown to tell",
            native.metrics.within_protein_auc);
    if (const Evaluation* permuted = audit.find("permuted_labels");
        permuted != nullptr && above_chance(*permuted))
        say("With permuted labels the AUC is {:.3f}, which is clearly above 0.5. That can happen by "
            "chance; if other seeds repeat it, distrust all these figures.",
            permuted->metrics.auc);
    return verdict;
}

} // namespace thiolscan
