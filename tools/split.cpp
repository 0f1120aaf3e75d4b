#include "engine/shard/split.hpp"

#include "tools/fasta_options.hpp"

namespace thiolscan::tools {
namespace {

struct State {
    Console console;
    FastaInputs inputs;
    std::size_t parts = 0;
    std::string folder;
};

void run(State& state) {
    split(state.inputs.pipeline(state.console, ""), state.parts, state.folder);
    state.console.conclude(fmt::format("{} parts written", state.parts));
}

} // namespace

Command split_command() {
    const auto state = std::make_shared<State>();
    Command command{"split",
                    "Rewrite FASTA as zstd parts of equal size, which shards can read on their own",
                    "thiolscan split uniprot.fasta.gz --parts 100 -o parts",
                    {required({"--parts", "N", "How many", into<std::size_t>(state->parts, 1, most_parts)}),
                     required({"-o,--output", "DIR", "The folder for them", into(state->folder)})},
                    runs(state, run)};
    command.add(state->inputs.options());
    std::erase_if(command.options, [](const Option& option) { return option.names == "--skip-invalid"; });
    command.add(state->console.options());
    return command;
}

} // namespace thiolscan::tools
