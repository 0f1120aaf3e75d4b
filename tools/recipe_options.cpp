#include "tools/recipe_options.hpp"

#include "tools/fasta_options.hpp"

namespace thiolscan::tools {
namespace {

std::string encoding_help() {
    std::string help = "One or more, joined by commas:";
    for (const Encoding* encoding : all_encodings())
        help += fmt::format(" {}", encoding->name);
    return help;
}

constexpr const char* window_help = "Residues in the window: odd, from 5 to 61";

std::size_t parse_window(std::string_view text) {
    const auto window = number_in<std::size_t>(text, 0, SIZE_MAX);
    check_window(window);
    return window;
}

template <class Number, int Highest>
Number count_or_all(std::string_view text) {
    return text == "all" || text == "none" ? 0 : number_in<Number>(text, 0, Highest);
}

template <class Parse>
auto list_of(Parse parse) {
    return [parse](std::string_view text) {
        std::vector<decltype(parse(text))> values;
        for (const std::string_view item : io::split(text, ','))
            values.push_back(parse(io::trim(item)));
        return values;
    };
}

} // namespace

template <class Field, class Parse>
Setter RecipeOptions::change(Field Recipe::* field, Parse parse) {
    return [this, field, parse](const std::string& text) {
        changes_.emplace_back([field, value = Field(parse(text))](Recipe& recipe) { recipe.*field = value; });
    };
}

std::vector<Option> RecipeOptions::options() {
    return {
        choice("--recipe", "Start from the recipe of this built-in model", names_in(built_in_models()),
               [this](std::size_t i) { base_ = &built_in_models()[i]; }),
        {"--encoding", "NAMES", encoding_help(), change(&Recipe::encodings, parse_encodings)},
        {"--window", "W", window_help, change(&Recipe::window, parse_window)},
        {"--select", "N,...", "Features to keep by t-test, or all; several values are searched",
         change(&Recipe::select, list_of(count_or_all<std::size_t, 1'000'000>))},
        choice("--classifier", "knn and forest are for evaluation only", classifier_names,
               [this](std::size_t i) { classifier_ = static_cast<Classifier>(i); }),
        choice("--kernel", "The SVM's kernel", kernel_names,
               [this](std::size_t i) { kernel_ = static_cast<KernelType>(i); }),
        {"--cost", "C,...", "A number, auto or auto:FACTOR; several values are searched",
         change(&Recipe::cost, list_of(Tunable::parse))},
        {"--gamma", "G,...", "A number, auto or auto:FACTOR; several values are searched",
         change(&Recipe::gamma, list_of(Tunable::parse))},
        {"--budget", "N", "Vectors in an RBF model, or all",
         change(&Recipe::budget, count_or_all<std::size_t, 4096>)},
        {"--negatives-per-positive", "N", "Negatives to train on within each protein, or all",
         change(&Recipe::negatives_per_positive, count_or_all<double, 1'000'000>)},
        {"--seed", "N", "For folds, sampling and resampling (default 1)", into<std::uint64_t>(seed_)},
    };
}

Recipe RecipeOptions::recipe() const {
    Recipe recipe = base().recipe.with(classifier_.value_or(base().recipe.classifier),
                                       kernel_.value_or(base().recipe.kernel));
    for (const Change& change : changes_)
        change(recipe);
    recipe.seed = seed_.value_or(recipe.seed);
    recipe.check();
    return recipe;
}

std::vector<Option> listing_options(io::SiteOptions& listing) {
    return {{"--feature", "NAME",
             "Which annotation is a site, such as 'S-nitrosocysteine' or DISULFID; for a table of states, "
             "disulfide or bound",
             into(listing.feature)},
            flag("--any-evidence", "Also take UniProt sites without experimental evidence",
                 listing.any_evidence)};
}

void Learning::add_options_to(Command& command) {
    command.add(
        {required({"fasta", "FILE", "The proteins", into(dataset.fasta)}),
         required({"--sites", "TABLE",
                   "TSV or CSV with protein, position and maybe label and group; dbPTM export; UniProt "
                   "flat file or GFF",
                   into(dataset.sites)}),
         {"--clusters", "FILE", "Families from MMseqs2 or CD-HIT, to keep together in folds",
          into(dataset.clusters)},
         flag("--one-per-cluster", "Keep only one protein of each cluster", dataset.one_per_cluster),
         flag("--all-proteins", "Take every unlisted cysteine of the FASTA file as a negative",
              dataset.all_proteins)});
    command.add(listing_options(dataset.listing));
    command.add(reading_options(dataset.reading));
    command.add(recipe.options());
    command.add(console.options());
}

Option folds_option(std::size_t& folds) {
    return {"--folds", "K", "Folds of the cross-validation (default 5)", into<std::size_t>(folds, 2, 1000)};
}

LoadedDataset load_and_describe(DatasetOptions options, const BuiltIn& subject, const Console& console) {
    options.listing.usual_feature = subject.feature;
    LoadedDataset data = load_dataset(options, tell);
    const std::size_t positives = count_positives(data.examples);
    console.note(fmt::format("{} positives and {} negatives{}; relatives joined by {}", positives,
                             data.examples.size() - positives,
                             data.inferred_negatives ? " (the cysteines that are not listed)" : "",
                             data.grouping));
    return data;
}

std::vector<Option> FeatureOptions::options() {
    return {
        {"-m,--model", "MODEL", "The features as this model sees them (default: glutathione)", into(model)},
        {"--encoding", "NAMES", encoding_help(),
         [this](const std::string& names) { encodings = parse_encodings(names); }},
        {"--window", "W", window_help, [this](const std::string& text) { window = parse_window(text); }}};
}

FeatureSpace FeatureOptions::features() const {
    if (encodings.empty() ? window.has_value() : !model.empty())
        fail<UsageError>("give either -m, or --encoding with or without --window");
    if (!encodings.empty())
        return FeatureSpace::raw(encodings, window.value_or(Recipe{}.window));
    return load_model(model.empty() ? std::string(built_in_models()[0].name) : model).predictor.features;
}

} // namespace thiolscan::tools
