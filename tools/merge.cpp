#include "engine/shard/merge.hpp"

#include "tools/fasta_options.hpp"
#include "tools/findings.hpp"

namespace thiolscan::tools {
namespace {

struct State {
    Console console;
    std::vector<std::string> parts;
    std::string output = "-";
    bool summary = false;
};

void run(State& state) {
    Outputs outputs(state.parts);
    io::Output* const output = outputs.open(state.output);
    io::Output* const summary = state.summary ? outputs.open_summary_of(state.output) : nullptr;
    const Summary whole =
        merge(state.parts, [&](std::string_view text) { output->write(text); }, state.console.progress());
    if (summary != nullptr)
        summary->write(whole.json());
    outputs.commit();
    state.console.conclude(
        fmt::format("{} rows for {} cysteines merged", whole.counts.rows, whole.counts.cysteines()));
}

} // namespace

Command merge_command() {
    const auto state = std::make_shared<State>();
    Command command{
        "merge",
        "Check the parts of a sharded scan, and join them",
        "thiolscan merge parts/*.tsv.zst -o sites.tsv.gz",
        {required(many({"parts", "PART", "The outputs of all shards, in any order", into(state->parts)})),
         output_option(state->output), summary_option(state->summary)},
        runs(state, run)};
    command.add(state->console.options());
    return command;
}

} // namespace thiolscan::tools
