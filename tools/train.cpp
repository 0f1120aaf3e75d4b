#include "engine/train/train.hpp"

#include "engine/model/model_file.hpp"
#include "io/stream/output.hpp"
#include "tools/recipe_options.hpp"

namespace thiolscan::tools {
namespace {

struct State : Learning {
    std::size_t folds = 5;
    std::string output;
};

void run(State& state) {
    const Recipe recipe = state.recipe.recipe();
    io::refuse_overwriting(state.output, state.dataset.files());
    io::Output output(state.output);
    const LoadedDataset data = load_and_describe(state.dataset, state.recipe.base(), state.console);
    const Model model = train_model(data, recipe, state.folds, state.console.progress());
    output.write(serialise(model));
    output.commit();
    state.console.conclude(fmt::format("a model of {} vectors with a cross-validated AUC of {:.3f}",
                                       model.predictor.machine.vectors.size(), model.figures.at("auc")));
}

} // namespace

Command train_command() {
    const auto state = std::make_shared<State>();
    Command command{"train",
                    "Make a model from labelled sites",
                    "thiolscan train proteins.fasta --sites sites.csv -o my.model",
                    {required({"-o,--output", "MODEL", "The model file to write", into(state->output)}),
                     folds_option(state->folds)},
                    runs(state, run)};
    state->add_options_to(command);
    return command;
}

} // namespace thiolscan::tools
