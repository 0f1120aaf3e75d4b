#include "engine/evaluate/metrics.hpp"

#include "engine/random.hpp"
#include "engine/threads.hpp"

#include <cmath>

namespace thiolscan {
namespace {

constexpr std::size_t resamples = 500;

/// Sites sorted once, so that each resample is a single pass with other weights.
class Ranking {
public:
    struct Counts {
        double positives = 0;
        double negatives = 0;
    };

    Ranking(std::span<const Example> examples, std::span<const double> scores) {
        items_.reserve(examples.size());
        for (std::size_t i = 0; i < examples.size(); ++i)
            items_.push_back({scores[i], examples[i].group, examples[i].label ? 1.0F : 0.0F});
        std::ranges::sort(items_, std::greater{}, &Item::score);
    }

    /// Calls `visit(score, above, through)` for each distinct score, highest first, and returns the totals.
    template <class Weight, class Visit>
    [[nodiscard]] Counts descend(Weight weight, Visit visit) const {
        Counts above;
        Counts through;
        for (std::size_t i = 0; i < items_.size(); ++i) {
            const double count = weight(items_[i].group);
            through.positives += count * items_[i].label;
            through.negatives += count * (1 - items_[i].label);
            if (i + 1 == items_.size() || items_[i + 1].score != items_[i].score) {
                visit(items_[i].score, above, through);
                above = through;
            }
        }
        return through;
    }

    /// All but the within-protein AUC.
    template <class Weight>
    [[nodiscard]] Metrics measure(Weight weight) const {
        double area = 0;
        double precision_sum = 0;
        Counts called;
        const Counts all = descend(weight, [&](double score, Counts above, Counts through) {
            area += (through.negatives - above.negatives) * (through.positives + above.positives) / 2;
            precision_sum += (through.positives - above.positives) * through.positives /
                             std::max(through.positives + through.negatives, 1.0);
            if (score > 0)
                called = through;
        });
        const double tp = called.positives;
        const double fp = called.negatives;
        const double fn = all.positives - tp;
        const double tn = all.negatives - fp;
        // With no call at all, precision and MCC are 0 by convention.
        return {.auc = area / (all.positives * all.negatives),
                .average_precision = precision_sum / all.positives,
                .specificity = tn / all.negatives,
                .precision = tp / std::max(tp + fp, 1.0),
                .sensitivity = tp / all.positives,
                .f1 = 2 * tp / (2 * tp + fp + fn),
                .mcc = (tp * tn - fp * fn) /
                       std::sqrt(std::max((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn), 1.0)),
                .accuracy = (tp + tn) / (all.positives + all.negatives)};
    }

private:
    struct Item {
        double score;
        std::uint32_t group;
        float label;
    };

    std::vector<Item> items_;
};

constexpr auto once = [](std::uint32_t) { return 1.0; };

class Scored {
public:
    Scored(const Examples& examples, std::span<const double> scores) : ranking_(examples, scores) {
        for_each_protein(examples, [&](std::size_t first, std::size_t count) {
            if (const double within =
                    auc(std::span(examples).subspan(first, count), scores.subspan(first, count));
                !std::isnan(within))
                proteins_.emplace_back(examples[first].group, within);
        });
    }

    template <class Weight>
    [[nodiscard]] Metrics measure(Weight weight) const {
        double sum = 0;
        double count = 0;
        for (const auto& [group, within] : proteins_) {
            sum += weight(group) * within;
            count += weight(group);
        }
        Metrics metrics = ranking_.measure(weight);
        metrics.within_protein_auc = sum / count;
        return metrics;
    }

private:
    Ranking ranking_;
    std::vector<std::pair<std::uint32_t, double>> proteins_;
};

} // namespace

double auc(std::span<const Example> examples, std::span<const double> scores) {
    return Ranking(examples, scores).measure(once).auc;
}

Metrics measure(const Examples& examples, std::span<const double> scores) {
    return Scored(examples, scores).measure(once);
}

Intervals bootstrap(const Examples& examples, std::span<const double> scores, std::uint64_t seed) {
    const Scored scored(examples, scores);
    std::vector<std::uint32_t> groups(examples.size());
    std::ranges::transform(examples, groups.begin(), &Example::group);
    std::ranges::sort(groups);
    groups.erase(std::ranges::unique(groups).begin(), groups.end());

    // One group resamples only into itself, which would look like certainty.
    std::vector<Metrics> drawn(groups.size() > 1 ? resamples : 0);
    parallel_each(drawn.size(), [&](std::size_t draw) {
        Random random(seed, Stream::bootstrap, draw);
        std::vector<float> weights(groups.back() + 1);
        for (std::size_t i = 0; i < groups.size(); ++i)
            ++weights[groups[random.below(groups.size())]];
        drawn[draw] = scored.measure([&](std::uint32_t group) { return double{weights[group]}; });
    });

    Intervals intervals{};
    for (const MetricField& field : metric_fields) {
        std::vector<double> values;
        for (const Metrics& metrics : drawn)
            if (!std::isnan(metrics.*field.value))
                values.push_back(metrics.*field.value);
        std::ranges::sort(values);
        const std::size_t tail = values.size() / 40;
        intervals.low.*field.value = values.empty() ? NAN : values[tail];
        intervals.high.*field.value = values.empty() ? NAN : values[values.size() - 1 - tail];
    }
    return intervals;
}

std::vector<CurvePoint> curve(const Examples& examples, std::span<const double> scores) {
    const auto positives = static_cast<double>(count_positives(examples));
    const double negatives = static_cast<double>(examples.size()) - positives;
    std::vector<CurvePoint> points{{0, 0, 1}};
    (void)Ranking(examples, scores).descend(once, [&](double, Ranking::Counts, Ranking::Counts through) {
        const CurvePoint point{through.negatives / negatives, through.positives / positives,
                               through.positives / (through.positives + through.negatives)};
        const double travelled = point.false_positive_rate + point.sensitivity;
        if (travelled == 2 ||
            travelled - points.back().false_positive_rate - points.back().sensitivity >= 0.008)
            points.push_back(point);
    });
    points[0].precision = points[std::min<std::size_t>(1, points.size() - 1)].precision;
    return points;
}

} // namespace thiolscan
