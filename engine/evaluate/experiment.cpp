#include "engine/evaluate/experiment.hpp"

#include "engine/evaluate/cross_validation.hpp"
#include "engine/model/scorer.hpp"
#include "engine/random.hpp"
#include "engine/train/sampling.hpp"
#include "engine/train/train.hpp"

namespace thiolscan {
namespace {

using Variant = std::pair<std::string, Recipe>;

std::vector<Variant> variants_of(const Recipe& base, Comparison comparison) {
    std::vector<Variant> variants;
    const auto add = [&](std::string_view name, const Recipe& recipe) -> Recipe& {
        return variants.emplace_back(name, recipe).second;
    };
    switch (comparison) {
    case Comparison::encodings:
        for (const Encoding* encoding : all_encodings())
            if (encoding->in_paper)
                add(encoding->name, base).encodings = {encoding};
        break;
    case Comparison::windows:
        for (std::size_t window = 9; window <= 21; window += 2)
            add(std::to_string(window), base).window = window;
        break;
    case Comparison::kernels:
        for (std::size_t kernel = 0; kernel < kernel_names.size(); ++kernel)
            add(kernel_names[kernel], base.with(Classifier::svm, static_cast<KernelType>(kernel)));
        break;
    case Comparison::classifiers:
        for (const Classifier classifier : {Classifier::knn, Classifier::forest, Classifier::svm})
            add(classifier_names.at(static_cast<std::size_t>(classifier)),
                base.with(classifier, base.kernel));
    }
    for (const Variant& variant : variants)
        variant.second.check();
    return variants;
}

/// Sites with their folds, on which every variant is run.
struct Trial {
    Trial(Examples all, const Protocol& protocol, std::uint64_t seed)
        : examples(std::move(all)),
          folds(protocol.jackknife ? protein_folds(examples) : checked_folds(examples, protocol.folds, seed)),
          leaks(protocol.paper) {}

    [[nodiscard]] std::vector<double> run(const Recipe& recipe, Progress& progress) const {
        Learner learner{recipe, leaks ? &examples : nullptr};
        if (leaks)
            learner.recipe.negatives_per_positive = 0;
        return cross_validate(examples, folds, {&learner, 1}, progress);
    }

    Examples examples;
    Folds folds;
    bool leaks;
};

Examples as_in_the_paper(const Examples& all, const Recipe& recipe) {
    Examples examples = sample_negatives(all, recipe.negatives_per_positive, recipe.seed);
    for (std::uint32_t i = 0; i < examples.size(); ++i)
        examples[i].group = i;
    return examples;
}

std::string method_of(const Protocol& protocol, const Recipe& recipe) {
    const std::string folds =
        protocol.jackknife
            ? "A jack-knife that leaves out one protein at a time (its relatives stay in)"
            : fmt::format("Stratified {}-fold cross-validation{}", protocol.folds,
                          protocol.paper ? " of single sites" : " that keeps related proteins together");
    return fmt::format("{}. {} Recipe: {}", folds,
                       protocol.paper ? "Features were selected once, on all sites, before the folds. That "
                                        "leaks labels: the figures on permuted labels show how much."
                                      : "Everything is learned inside the fold.",
                       recipe.text());
}

std::size_t count_proteins(const Examples& examples) {
    std::size_t count = 0;
    for_each_protein(examples, [&](std::size_t, std::size_t) { ++count; });
    return count;
}

} // namespace

Examples permute_labels(Examples examples, std::uint64_t seed) {
    const Examples shuffled = pick(examples, Random(seed, Stream::labels).permutation(examples.size()));
    for (std::size_t i = 0; i < examples.size(); ++i)
        examples[i].label = shuffled[i].label;
    return examples;
}

Experiment cross_validate_recipe(const Examples& examples, const Recipe& recipe, const Protocol& protocol,
                                 std::optional<Comparison> comparison, Progress& progress) {
    const Trial actual(protocol.paper ? as_in_the_paper(examples, recipe) : examples, protocol, recipe.seed);
    std::optional<Trial> permuted;
    if (protocol.paper)
        permuted.emplace(permute_labels(actual.examples, recipe.seed), protocol, recipe.seed);
    const std::vector<Variant> variants =
        comparison ? variants_of(recipe, *comparison) : std::vector<Variant>{};
    const auto runs = 1 + variants.size() -
                      static_cast<std::size_t>(std::ranges::count(variants, recipe, &Variant::second));
    progress.expect(runs * actual.folds.count * (permuted ? 2 : 1));

    const auto result_of = [&](const Recipe& variant, std::span<const double> scores) {
        Result result{evaluate_scores("", actual.examples, scores, recipe.seed)};
        if (permuted)
            result.permuted =
                evaluate_scores("", permuted->examples, permuted->run(variant, progress), recipe.seed);
        return result;
    };
    const auto named = [](Result result, const std::string& name, const std::string& permuted_name) {
        result.actual.name = name;
        if (result.permuted)
            result.permuted->name = permuted_name;
        return result;
    };
    Experiment experiment{.method = method_of(protocol, recipe),
                          .examples = actual.examples,
                          .folds = actual.folds,
                          .scores = actual.run(recipe, progress),
                          .comparison = comparison,
                          .proteins = count_proteins(actual.examples)};
    experiment.result = named(result_of(recipe, experiment.scores), "Cross-validated", "Permuted labels");
    for (const auto& [name, variant] : variants)
        experiment.variants.push_back(
            named(variant == recipe ? experiment.result : result_of(variant, actual.run(variant, progress)),
                  name, name));
    return experiment;
}

Experiment test_model(const Examples& examples, const Model& model, std::uint64_t seed) {
    Experiment experiment{.method =
                              fmt::format("The finished model {} was tested, without training.", model.name),
                          .examples = examples,
                          .scores = Scorer(model.predictor).score(sites_of(examples)),
                          .proteins = count_proteins(examples)};
    experiment.result.actual = evaluate_scores("All proteins", examples, experiment.scores, seed);
    if (model.training.proteins.empty())
        return experiment;

    std::vector<bool> trained(examples.back().protein + 1);
    for_each_protein(examples, [&](std::size_t first, std::size_t) {
        trained[examples[first].protein] = std::ranges::binary_search(
            model.training.proteins, sequence_hash(examples[first].site.protein()));
    });
    experiment.trained_proteins = std::ranges::count(trained, true);
    if (experiment.trained_proteins > 0U)
        experiment.unseen =
            evaluate_subset("Not in training", examples, experiment.scores, seed,
                            [&](const Example& example) { return !trained[example.protein]; });
    return experiment;
}

} // namespace thiolscan
