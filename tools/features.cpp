#include "engine/scan/feature_rows.hpp"
#include "io/stream/output.hpp"
#include "tools/fasta_options.hpp"
#include "tools/recipe_options.hpp"

namespace thiolscan::tools {
namespace {

struct State {
    Console console;
    FastaInputs inputs;
    FeatureOptions features;
    std::string output = "-";
    bool names = false;
};

void run(State& state) {
    const FeatureSpace features = state.features.features();
    const Pipeline pipeline = state.inputs.pipeline(state.console, state.output);
    io::refuse_overwriting(state.output, std::array{model_path(state.features.model)});
    io::Output output(state.output);
    if (state.names)
        for (std::size_t i = 0; i < features.names().size(); ++i)
            output.write(fmt::format("{}\t{}\n", i + 1, features.names()[i]));
    else
        write_feature_rows(pipeline, features, [&](std::string_view rows) { output.write(rows); });
    output.commit();
}

} // namespace

Command features_command() {
    const auto state = std::make_shared<State>();
    Command command{"features",
                    "Write each cysteine's features as a LIBSVM row",
                    "thiolscan features proteins.fasta --encoding triplets --window 15",
                    {output_option(state->output),
                     flag("--names", "List the index and name of each feature instead", state->names)},
                    runs(state, run)};
    command.add(state->features.options());
    command.add(state->inputs.options());
    command.add(state->console.options());
    return command;
}

} // namespace thiolscan::tools
