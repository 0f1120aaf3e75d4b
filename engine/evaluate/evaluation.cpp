#include "engine/evaluate/evaluation.hpp"

#include "engine/evaluate/folds.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

namespace thiolscan {
namespace {

std::string with_interval(const Evaluation& evaluation, double Metrics::* measure) {
    const double low = evaluation.intervals.low.*measure;
    const std::string value = figure(evaluation.metrics.*measure);
    return std::isnan(low)
               ? value
               : fmt::format("{} ({} to {})", value, figure(low), figure(evaluation.intervals.high.*measure));
}

std::string heading_of(double Metrics::* measure) {
    return std::string(std::ranges::find(metric_fields, measure, &MetricField::value)->heading);
}

} // namespace

Evaluation evaluate_scores(std::string name, const Examples& examples, std::span<const double> scores,
                           std::uint64_t seed) {
    return {std::move(name),        examples.size(),           count_positives(examples),
            count_groups(examples), measure(examples, scores), bootstrap(examples, scores, seed),
            curve(examples, scores)};
}

std::optional<Evaluation> evaluate_subset(std::string name, const Examples& examples,
                                          std::span<const double> scores, std::uint64_t seed,
                                          const std::function<bool(const Example&)>& keep) {
    Examples kept;
    std::vector<double> kept_scores;
    for (std::size_t i = 0; i < examples.size(); ++i) {
        if (keep(examples[i])) {
            kept.push_back(examples[i]);
            kept_scores.push_back(scores[i]);
        }
    }
    if (!has_both_labels(kept))
        return {};
    return evaluate_scores(std::move(name), kept, kept_scores, seed);
}

io::Json as_json(const Evaluation& evaluation) {
    io::Json json;
    io::Json intervals;
    for (const MetricField& field : metric_fields) {
        json[std::string(field.key)] = evaluation.metrics.*field.value;
        intervals[std::string(field.key)] = {evaluation.intervals.low.*field.value,
                                             evaluation.intervals.high.*field.value};
    }
    json["intervals"] = intervals;
    json["sites"] = evaluation.sites;
    json["positives"] = evaluation.positives;
    json["groups"] = evaluation.groups;
    return json;
}

std::string figure(double value) {
    return std::isnan(value) ? "-" : fmt::format("{:.3f}", value);
}

io::ReportTable detail_table(std::span<const Evaluation> evaluations) {
    io::ReportTable table{{"Measure (95% interval)"}};
    for (const Evaluation& evaluation : evaluations)
        table.header.push_back(evaluation.name);
    for (const MetricField& field : metric_fields) {
        std::vector<std::string>& row = table.rows.emplace_back(1, std::string(field.heading));
        for (const Evaluation& evaluation : evaluations)
            row.push_back(with_interval(evaluation, field.value));
    }
    return table;
}

io::ReportTable summary_table(std::string heading, std::span<const Evaluation> evaluations) {
    constexpr std::array measures{&Metrics::auc, &Metrics::within_protein_auc, &Metrics::accuracy};
    io::ReportTable table{{std::move(heading), "Sites"}};
    std::ranges::transform(measures, std::back_inserter(table.header), heading_of);
    for (const Evaluation& evaluation : evaluations) {
        table.rows.push_back({evaluation.name, std::to_string(evaluation.sites)});
        for (const auto measure : measures)
            table.rows.back().push_back(with_interval(evaluation, measure));
    }
    return table;
}

io::ReportTable comparison_table(std::string heading, std::span<const Evaluation> evaluations) {
    io::ReportTable table{
        {std::move(heading), "AUC (95% interval)", "Within", "AP", "Spe", "Pre", "Sen", "F1", "MCC", "ACC"}};
    for (const Evaluation& evaluation : evaluations) {
        table.rows.push_back({evaluation.name, with_interval(evaluation, &Metrics::auc)});
        for (const MetricField& field : std::span(metric_fields).subspan(1))
            table.rows.back().push_back(figure(evaluation.metrics.*field.value));
    }
    return table;
}

io::Plot interval_plot(std::string title, std::span<const Evaluation> evaluations,
                       std::initializer_list<double Metrics::*> measures) {
    io::Plot plot{io::Plot::Kind::intervals, std::move(title), "Value, with its 95% interval"};
    for (const Evaluation& evaluation : evaluations)
        for (const auto measure : measures)
            plot.points.push_back({heading_of(measure), evaluation.name, 0, evaluation.metrics.*measure,
                                   evaluation.intervals.low.*measure, evaluation.intervals.high.*measure});
    return plot;
}

std::vector<io::Plot> curve_plots(std::span<const Evaluation> evaluations) {
    io::Plot roc{io::Plot::Kind::lines, "ROC curve", "1 - specificity", "Sensitivity"};
    io::Plot recall{io::Plot::Kind::lines, "Precision-recall curve", "Recall", "Precision"};
    for (const Evaluation& evaluation : evaluations) {
        for (const CurvePoint& point : evaluation.curve) {
            roc.points.push_back({evaluation.name, "", point.false_positive_rate, point.sensitivity});
            recall.points.push_back({evaluation.name, "", point.sensitivity, point.precision});
        }
    }
    return {roc, recall};
}

} // namespace thiolscan
