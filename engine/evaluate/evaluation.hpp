// The figures of one set of scores, and the ways of showing them that `evaluate` and `audit` share.
#pragma once

#include "engine/evaluate/metrics.hpp"
#include "io/json.hpp"
#include "io/report/document.hpp"

#include <functional>
#include <optional>

namespace thiolscan {

struct Evaluation {
    std::string name;
    std::size_t sites = 0;
    std::size_t positives = 0;
    std::size_t groups = 0;
    Metrics metrics{};
    Intervals intervals{};
    std::vector<CurvePoint> curve;
};

Evaluation evaluate_scores(std::string name, const Examples& examples, std::span<const double> scores,
                           std::uint64_t seed);

/// The same, for the examples that `keep` accepts. Empty unless they have both labels.
std::optional<Evaluation> evaluate_subset(std::string name, const Examples& examples,
                                          std::span<const double> scores, std::uint64_t seed,
                                          const std::function<bool(const Example&)>& keep);

io::Json as_json(const Evaluation& evaluation);

/// Three decimals, or `-` for NaN.
std::string figure(double value);

/// A row for each measure, with its interval in each evaluation.
io::ReportTable detail_table(std::span<const Evaluation> evaluations);

/// A row for each evaluation, with intervals for both AUCs and the accuracy.
io::ReportTable summary_table(std::string heading, std::span<const Evaluation> evaluations);

/// A row for each evaluation, with all measures, as in the first paper's tables.
io::ReportTable comparison_table(std::string heading, std::span<const Evaluation> evaluations);

io::Plot interval_plot(std::string title, std::span<const Evaluation> evaluations,
                       std::initializer_list<double Metrics::*> measures);

/// ROC and precision-recall.
std::vector<io::Plot> curve_plots(std::span<const Evaluation> evaluations);

} // namespace thiolscan
