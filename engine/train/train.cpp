#include "engine/train/train.hpp"

#include "engine/evaluate/cross_validation.hpp"
#include "engine/evaluate/metrics.hpp"
#include "io/digest.hpp"
#include "io/error.hpp"
#include "io/score_text.hpp"

namespace thiolscan {
namespace {

TrainingRecord record_of(const Dataset& data) {
    TrainingRecord record{.sites = data.examples.size(),
                          .positives = count_positives(data.examples),
                          .groups = count_groups(data.examples)};
    io::Buffer text;
    for_each_protein(data.examples, [&](std::size_t first, std::size_t count) {
        const std::string_view sequence = data.examples[first].site.protein();
        record.proteins.push_back(sequence_hash(sequence));
        text.print("{}\n", sequence);
        for (const Example& example : std::span(data.examples).subspan(first, count))
            text.print("{} {:d} {}\n", example.site.position(), example.label, example.group);
    });
    std::ranges::sort(record.proteins);
    record.digest = io::digest(text.view());
    return record;
}

} // namespace

std::uint64_t sequence_hash(std::string_view sequence) {
    return io::short_digest(sequence);
}

Thresholds thresholds_from(const Examples& examples, std::span<const double> scores) {
    std::vector<double> negatives;
    for (std::size_t i = 0; i < examples.size(); ++i)
        if (!examples[i].label)
            negatives.push_back(rounded_score(scores[i]));
    std::ranges::sort(negatives);
    Thresholds thresholds{};
    for (std::size_t level = 0; level < thresholds.size(); ++level) {
        // One printed digit above the last negative that must stay below, so that ties stay below as well.
        const double below = std::ceil(specificities[level] * static_cast<double>(negatives.size()) - 1e-9);
        thresholds[level] = rounded_score(negatives.at(static_cast<std::size_t>(below) - 1) + score_step);
    }
    return thresholds;
}

Model train_model(const Dataset& data, const Recipe& recipe, std::size_t folds, Progress& progress) {
    if (recipe.classifier != Classifier::svm && recipe.classifier != Classifier::potential)
        fail<UsageError>(
            "knn and forest make no model file; they are there for comparison in `thiolscan evaluate`");
    const Examples& examples = data.examples;
    const Folds partition = checked_folds(examples, folds, recipe.seed);
    const Learner learner{recipe};
    const bool searches = recipe.select.size() * recipe.cost.size() * recipe.gamma.size() > 1;
    progress.expect((searches ? 2 : 1) * folds + 1);

    Model model{.recipe = recipe, .training = record_of(data), .folds = folds};
    Learner chosen;
    std::vector<double> scores = cross_validate(examples, partition, {&learner, 1}, progress, [&] {
        chosen = learner.tuned(examples);
        model.predictor = chosen.fit(examples);
        progress.advance();
    });
    const Metrics metrics = measure(examples, scores);
    for (const MetricField& field : metric_fields)
        if (!std::isnan(metrics.*field.value))
            model.figures.emplace(field.key, metrics.*field.value);

    // Folds that chose other settings score on other scales, so the thresholds come from the final settings.
    if (searches)
        scores = cross_validate(examples, partition, {&chosen, 1}, progress);
    model.thresholds = thresholds_from(examples, scores);
    return model;
}

} // namespace thiolscan
