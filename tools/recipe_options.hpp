// The options of the subcommands that learn from labelled sites.
#pragma once

#include "engine/dataset/load.hpp"
#include "engine/model/built_in.hpp"
#include "tools/console.hpp"

namespace thiolscan::tools {

/// `--recipe` and the options that change it, in whatever order they come.
class RecipeOptions {
public:
    std::vector<Option> options();

    [[nodiscard]] Recipe recipe() const;
    /// Whether any of the options but `--seed` was given.
    [[nodiscard]] bool given() const {
        return base_ != nullptr || classifier_ || kernel_ || !changes_.empty();
    }
    [[nodiscard]] const BuiltIn& base() const { return base_ != nullptr ? *base_ : built_in_models()[0]; }

private:
    using Change = std::function<void(Recipe&)>;

    template <class Field, class Parse>
    Setter change(Field Recipe::* field, Parse parse);

    const BuiltIn* base_ = nullptr;
    std::optional<Classifier> classifier_;
    std::optional<KernelType> kernel_;
    std::optional<std::uint64_t> seed_;
    std::vector<Change> changes_;
};

/// What `train`, `evaluate` and `audit` all take: labelled proteins, a recipe, and the console's options.
struct Learning {
    Console console;
    DatasetOptions dataset;
    RecipeOptions recipe;

    void add_options_to(Command& command);
};

/// The options that say which rows of a site list are sites.
std::vector<Option> listing_options(io::SiteOptions& listing);

Option folds_option(std::size_t& folds);

/// Loads the dataset and says what it holds. From a UniProt file it takes the feature that `subject` is
/// about, unless `--feature` names one.
LoadedDataset load_and_describe(DatasetOptions options, const BuiltIn& subject, const Console& console);

/// A model, or encodings without selection or scaling.
struct FeatureOptions {
    std::string model;
    std::vector<const Encoding*> encodings;
    std::optional<std::size_t> window;

    std::vector<Option> options();
    [[nodiscard]] FeatureSpace features() const;
};

} // namespace thiolscan::tools
