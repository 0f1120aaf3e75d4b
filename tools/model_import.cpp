#include "engine/model/libsvm_format.hpp"
#include "engine/model/model_file.hpp"
#include "engine/model/scorer.hpp"
#include "engine/train/train.hpp"
#include "io/stream/text_file.hpp"
#include "tools/findings.hpp"
#include "tools/recipe_options.hpp"

namespace thiolscan::tools {
namespace {

struct State {
    Console console;
    FeatureOptions features;
    DatasetOptions calibration;
    std::string input;
    std::string output;
};

void run(State& state) {
    const DatasetOptions& calibration = state.calibration;
    if (state.features.model.empty() && state.features.encodings.empty())
        fail<UsageError>("say which features the model was trained on, with the -m or --encoding that "
                         "`features` was given");
    if (calibration.fasta.empty() != calibration.sites.empty())
        fail<UsageError>("--fasta and --sites go together");
    Outputs outputs({state.input, model_path(state.features.model), calibration.fasta, calibration.sites});
    io::Output* const output = outputs.open(state.output);

    Model model{{state.features.features()}};
    model.predictor.machine = read_libsvm_model(io::read_file(state.input), io::display_name(state.input),
                                                model.predictor.features);
    if (!calibration.sites.empty()) {
        const LoadedDataset data = load_and_describe(calibration, built_in_models()[0], state.console);
        model.thresholds =
            thresholds_from(data.examples, Scorer(model.predictor).score(sites_of(data.examples)));
    }
    output->write(serialise(model));
    outputs.commit();
    state.console.note(fmt::format(
        "imported {} vectors{}", model.predictor.machine.vectors.size(),
        model.thresholds ? ""
                         : "; without --fasta and --sites to set thresholds, every confidence will be none"));
}

} // namespace

Command model_import_command() {
    const auto state = std::make_shared<State>();
    Command command{
        "import",
        "Make a model of a LIBSVM model that was trained on the output of `features`",
        "thiolscan model import trained.libsvm --encoding pairs --window 21 -o my.model",
        {required({"libsvm", "FILE",
                   "The model that svm-train wrote; its larger label is taken as the site's",
                   into(state->input)}),
         required({"-o,--output", "MODEL", "The model file to write", into(state->output)}),
         {"--fasta", "FILE", "Proteins that the model was not trained on, to set its confidence thresholds",
          into(state->calibration.fasta)},
         {"--sites", "TABLE", "The sites of those proteins", into(state->calibration.sites)}},
        runs(state, run)};
    command.add(state->features.options());
    command.add(state->console.options());
    return command;
}

} // namespace thiolscan::tools
