#include "engine/motif/motifs.hpp"

#include "io/stream/text_file.hpp"
#include "tools/fasta_options.hpp"
#include "tools/findings.hpp"
#include "tools/recipe_options.hpp"

namespace thiolscan::tools {
namespace {

struct State {
    Console console;
    FastaInputs inputs;
    DatasetOptions dataset;
    std::vector<Motif> motifs;
    std::string prosite, prosite2go;
    std::string output = "-";
    std::size_t window = 15;
    MatchOptions options;
};

void add_pattern(const std::string& text, std::vector<Motif>& motifs) {
    std::string name = text;
    std::erase_if(name, io::is_blank);
    try {
        motifs.push_back({name, name, Pattern::parse(text)});
    } catch (const Error& error) {
        throw UsageError(error.what());
    }
}

void run(State& state) {
    const bool table = !state.dataset.sites.empty();
    if (state.motifs.empty() && state.prosite.empty())
        fail<UsageError>("give --prosite or --pattern");
    const Pipeline pipeline = state.inputs.pipeline(state.console, state.output);
    if (table ? pipeline.sources.size() != 1 : !state.prosite2go.empty())
        fail<UsageError>("--sites takes one FASTA file, and --prosite2go goes with --sites");
    check_window(state.window);
    Outputs outputs({state.prosite, state.prosite2go, state.dataset.sites});
    io::Output* const output = outputs.open(state.output);

    if (!state.prosite.empty()) {
        const io::Prosite prosite = io::parse_prosite(io::read_file(state.prosite), state.prosite);
        std::ranges::move(motifs_of(prosite, state.prosite), std::back_inserter(state.motifs));
        state.console.note(
            fmt::format("{} patterns read; {} profiles skipped", prosite.patterns.size(), prosite.profiles));
    }
    if (table) {
        state.dataset.fasta = pipeline.sources[0].path;
        state.dataset.reading = pipeline.reading;
        const auto terms = io::parse_prosite2go(
            state.prosite2go.empty() ? "" : io::read_file(state.prosite2go), state.prosite2go);
        output->write(enrichment_table(load_dataset(state.dataset, tell), state.motifs, state.window, terms));
        return outputs.commit();
    }
    const std::uint64_t matches = write_matches(pipeline, state.motifs, state.options,
                                                [&](std::string_view rows) { output->write(rows); });
    outputs.commit();
    state.console.conclude(fmt::format("{} matches", matches));
}

} // namespace

Command motifs_command() {
    const auto state = std::make_shared<State>();
    State& chosen = *state;
    Command command{
        "motifs",
        "Find PROSITE patterns that cover cysteines, or that are enriched around sites",
        "thiolscan motifs proteome.fasta.gz --pattern 'C-x(2)-C'",
        {{"--prosite", "FILE", "The patterns of this prosite.dat", into(state->prosite)},
         many({"--pattern", "P", "A pattern in PROSITE's syntax; may be repeated",
               [&](const std::string& text) { add_pattern(text, chosen.motifs); }}),
         flag("--all", "Report matches without a cysteine too", state->options.all),
         flag("--longest", "Report only the longest match of a motif from each start",
              state->options.longest),
         {"--sites", "TABLE",
          "Instead of matches, count the positives and negatives whose windows each motif matches",
          into(state->dataset.sites)},
         {"--window", "W", "Residues in those windows (default 15)", into<std::size_t>(state->window)},
         {"--prosite2go", "FILE", "The Gene Ontology's mapping, to add GO terms to that table",
          into(state->prosite2go)},
         output_option(state->output)},
        runs(state, run)};
    command.add(state->inputs.options());
    command.add(listing_options(state->dataset.listing));
    command.add(state->console.options());
    return command;
}

} // namespace thiolscan::tools
