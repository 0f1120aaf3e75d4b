#include "engine/scan/scan.hpp"

#include "engine/model/built_in.hpp"
#include "io/stream/output.hpp"
#include "tools/fasta_options.hpp"

namespace thiolscan::tools {
namespace {

struct State {
    Console console;
    FastaInputs inputs;
    std::string model{built_in_models()[0].name};
    std::string output = "-";
    ScanOptions options;
};

void run(State& state) {
    const Pipeline pipeline = state.inputs.pipeline(state.console, state.output);
    io::refuse_overwriting(state.output, std::array{model_path(state.model)});
    const std::array models{load_model(state.model)};
    io::Output output(state.output);
    const ScanCounts counts =
        scan(pipeline, models, state.options, [&](std::string_view rows) { output.write(rows); });
    output.commit();

    const io::SourceCounts total = counts.total();
    const bool filtered = state.options.min_score || state.options.min_confidence != io::Confidence::none;
    state.console.conclude(fmt::format("{} proteins{}, {} cysteines, {} candidates ({})", total.proteins,
                                       total.skipped > 0 ? fmt::format(" ({} skipped)", total.skipped) : "",
                                       counts.cysteines(),
                                       filtered ? counts.rows : counts.cysteines() - counts.by_confidence[0],
                                       filtered ? "passing the filter" : "low confidence or better"));
}

} // namespace

Command scan_command() {
    const auto state = std::make_shared<State>();
    ScanOptions& options = state->options;
    Command command{
        "scan",
        "Score every cysteine of protein FASTA files",
        "thiolscan scan proteome.fasta.gz --min-confidence high -o candidates.tsv",
        {{"-m,--model", "MODEL", "A built-in name or a model file (default: glutathione)",
          into(state->model)},
         output_option(state->output),
         choice("--min-confidence", "Write only sites of this confidence or better", io::confidence_names,
                [&](std::size_t i) { options.min_confidence = static_cast<io::Confidence>(i); }),
         {"--min-score", "X", "Write only sites with this score or more", into<double>(options.min_score)},
         choice("--format", "How to write the rows (default: tsv)", names_in(io::formats()),
                [&](std::size_t i) { options.format = &io::formats()[i]; })},
        runs(state, run)};
    command.add(state->inputs.options());
    command.add(state->console.options());
    return command;
}

} // namespace thiolscan::tools
