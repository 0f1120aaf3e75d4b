#include "engine/model/built_in.hpp"
#include "engine/model/describe.hpp"
#include "engine/model/libsvm_format.hpp"
#include "io/stream/output.hpp"
#include "tools/fasta_options.hpp"

namespace thiolscan::tools {
namespace {

void list_models() {
    io::Buffer text;
    for (const BuiltIn& model : built_in_models())
        text.print("{:<20} {}\n", model.name, model.summary);
    io::write_file("-", text.view());
}

/// A command that turns one model into text.
Command printing(Command command, std::string (*print)(const Model&)) {
    struct State {
        std::string model;
        std::string output = "-";
    };
    const auto state = std::make_shared<State>();
    command.options = {required({"model", "MODEL", "A built-in name or a model file", into(state->model)}),
                       output_option(state->output)};
    command.run = [state, print] {
        io::refuse_overwriting(state->output, std::array{model_path(state->model)});
        io::write_file(state->output, print(load_model(state->model)));
    };
    return command;
}

} // namespace

Command model_command() {
    return {.name = "model",
            .summary = "Look at, export and import models",
            .example = "thiolscan model show glutathione",
            .subcommands = {
                {"list", "List the built-in models", "thiolscan model list", {}, list_models},
                printing({"show", "Show a model's recipe, thresholds and cross-validated figures",
                          "thiolscan model show triplet"},
                         describe),
                printing({"export", "Write a model in LIBSVM's format",
                          "thiolscan model export triplet -o triplet.libsvm"},
                         [](const Model& model) { return write_libsvm_model(model.predictor.machine); }),
                model_import_command()}};
}

} // namespace thiolscan::tools
