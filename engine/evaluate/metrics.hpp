// How well scores separate the labels, and how sure those figures are.
#pragma once

#include "engine/examples.hpp"

namespace thiolscan {

/// The measures from `specificity` on call a site where its score is above 0. NaN means undefined.
struct Metrics {
    double auc, within_protein_auc, average_precision, specificity, precision, sensitivity, f1, mcc, accuracy;
};

struct MetricField {
    std::string_view key;
    std::string_view heading;
    double Metrics::* value;
};

inline constexpr std::array<MetricField, 9> metric_fields{{
    {"auc", "AUC", &Metrics::auc},
    {"within_protein_auc", "Within-protein AUC", &Metrics::within_protein_auc},
    {"average_precision", "Average precision", &Metrics::average_precision},
    {"specificity", "Specificity", &Metrics::specificity},
    {"precision", "Precision", &Metrics::precision},
    {"sensitivity", "Sensitivity", &Metrics::sensitivity},
    {"f1", "F1", &Metrics::f1},
    {"mcc", "MCC", &Metrics::mcc},
    {"accuracy", "Accuracy", &Metrics::accuracy},
}};

/// Ties count half.
double auc(std::span<const Example> examples, std::span<const double> scores);

Metrics measure(const Examples& examples, std::span<const double> scores);

struct Intervals {
    Metrics low, high;
};

/// 95% percentile intervals from resampling whole groups.
Intervals bootstrap(const Examples& examples, std::span<const double> scores, std::uint64_t seed);

struct CurvePoint {
    double false_positive_rate, sensitivity, precision;
};

/// A few hundred points along the ROC and precision-recall curves, from the highest score down.
std::vector<CurvePoint> curve(const Examples& examples, std::span<const double> scores);

} // namespace thiolscan
