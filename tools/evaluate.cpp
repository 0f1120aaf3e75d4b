#include "engine/evaluate/experiment_output.hpp"
#include "tools/findings.hpp"
#include "tools/recipe_options.hpp"

namespace thiolscan::tools {
namespace {

struct State : Learning {
    Findings findings;
    std::string model;
    std::string scores;
    Protocol protocol;
    std::optional<Comparison> comparison;
};

void run(State& state) {
    const Recipe recipe = state.recipe.recipe();
    if (!state.model.empty() && (state.recipe.given() || state.comparison || state.protocol != Protocol{}))
        fail<UsageError>("-m tests a finished model, so it takes no option that says how to train one");
    Outputs outputs(state.dataset.files({model_path(state.model)}));
    state.findings.open(outputs);
    io::Output* const scores = outputs.open(state.scores);

    const std::optional<Model> model =
        state.model.empty() ? std::nullopt : std::optional(load_model(state.model));
    const BuiltIn* const built_in = find_built_in(state.model);
    const LoadedDataset data = load_and_describe(
        state.dataset, built_in != nullptr ? *built_in : state.recipe.base(), state.console);
    const Experiment experiment = model ? test_model(data.examples, *model, recipe.seed)
                                        : cross_validate_recipe(data.examples, recipe, state.protocol,
                                                                state.comparison, state.console.progress());
    Console::clear();
    state.findings.write(experiment_document(experiment, data), experiment_json(experiment, data));
    if (scores != nullptr)
        scores->write(scores_table(experiment, data));
    outputs.commit();
    if (experiment.trained_proteins > 0U && state.findings.json)
        state.console.note(fmt::format("{} of the {} test proteins were in the model's training set",
                                       experiment.trained_proteins.value_or(0), experiment.proteins));
    state.console.conclude(fmt::format("{} sites evaluated", experiment.examples.size()));
}

} // namespace

Command evaluate_command() {
    const auto state = std::make_shared<State>();
    State& chosen = *state;
    Command command{
        "evaluate",
        "Cross-validate a recipe, or test a model, on labelled sites",
        "thiolscan evaluate proteins.fasta --sites sites.csv --report figures.html",
        {{"-m,--model", "MODEL", "Test this finished model instead of a recipe", into(state->model)},
         choice("--compare", "Also run one of the first paper's comparisons", comparison_names,
                [&](std::size_t i) { chosen.comparison = static_cast<Comparison>(i); }),
         choice("--protocol", "paper selects features before the folds, which leaks, and shows by how much",
                std::to_array<std::string_view>({"grouped", "paper"}),
                [&](std::size_t i) { chosen.protocol.paper = i == 1; }),
         folds_option(state->protocol.folds),
         flag("--jackknife", "Leave out one protein at a time instead of a fold", state->protocol.jackknife),
         {"--scores", "TSV", "Also write each site's out-of-fold score", into(state->scores)}},
        runs(state, run)};
    command.add(state->findings.options());
    state->add_options_to(command);
    return command;
}

} // namespace thiolscan::tools
