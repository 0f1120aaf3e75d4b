#include "engine/audit/audit_output.hpp"
#include "engine/dataset/annotations.hpp"
#include "tools/findings.hpp"
#include "tools/recipe_options.hpp"

namespace thiolscan::tools {
namespace {

struct State : Learning {
    Findings findings;
    AuditOptions options;
    std::string locations;
    std::string states;
};

void run(State& state) {
    const Recipe recipe = state.recipe.recipe();
    Outputs outputs(state.dataset.files({state.locations, state.states}));
    state.findings.open(outputs);
    LoadedDataset data = load_and_describe(state.dataset, state.recipe.base(), state.console);
    if (!state.locations.empty())
        state.options.locations = read_locations(state.locations, data.proteins);
    if (!state.states.empty())
        read_states(state.states, state.dataset.reading.skip_invalid, tell, data);

    const Audit found = audit(data, recipe, state.options, state.console.progress());
    Console::clear();
    state.findings.write(audit_document(found), audit_json(found));
    outputs.commit();
    state.console.conclude("audited");
}

} // namespace

Command audit_command() {
    const auto state = std::make_shared<State>();
    Command command{
        "audit",
        "Find out how much of a recipe's skill is local sequence",
        "thiolscan audit chains.fasta --sites bonds.tsv --recipe disulfide-potential --report audit.html",
        {folds_option(state->options.folds),
         {"--locations", "TABLE", "Columns protein and location, such as extracellular",
          into(state->locations)},
         {"--states", "TABLE",
          "Columns protein, position and state (disulfide, metal or free), unless --sites has them",
          into(state->states)}},
        runs(state, run)};
    command.add(state->findings.options());
    state->add_options_to(command);
    return command;
}

} // namespace thiolscan::tools
