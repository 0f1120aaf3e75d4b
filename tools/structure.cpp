#include "engine/structure/analysis.hpp"
#include "engine/structure/pka.hpp"
#include "engine/threads.hpp"
#include "io/path_list.hpp"
#include "tools/findings.hpp"
#include "tools/recipe_options.hpp"

namespace thiolscan::tools {
namespace {

struct State {
    Console console;
    Findings findings;
    DatasetOptions dataset;
    std::vector<std::string> paths;
    std::string list, rows, training_fasta, training_sites;
    std::string model{built_in_models()[0].name};
    std::string propka = "propka3";
    bool no_pka = false;
};

/// Names each file that cannot be read, and goes on with the others.
std::vector<Survey> survey_all(State& state) {
    const Model model = load_model(state.model);
    const Scorer scorer(model.predictor);
    std::vector<Survey> surveys(state.paths.size());
    state.console.progress().expect(surveys.size());
    parallel_each(surveys.size(), [&](std::size_t i) {
        try {
            surveys[i] = survey(state.paths[i], model, scorer, state.no_pka ? "" : state.propka);
        } catch (const Error& error) {
            tell(error.what());
        }
        state.console.progress().advance();
    });
    Console::clear();
    std::erase_if(surveys, [](const Survey& file) { return file.path.empty(); });
    return surveys;
}

void analyse(const State& state, std::span<const Survey> surveys, const std::optional<LoadedDataset>& data) {
    const std::vector<Observation> observations =
        data ? place_by_alignment(surveys, *data) : place_by_name(surveys, state.dataset, tell);
    if (observations.empty())
        fail("{}: none of its cysteines was found in the structures{}", state.dataset.sites,
             data ? "" : "; give the proteins' sequences with --fasta");
    state.findings.write(analysis_document(observations), analysis_json(observations));
}

void run(State& state) {
    if (!state.list.empty())
        std::ranges::move(io::read_path_list(state.list), std::back_inserter(state.paths));
    const bool analysis = !state.dataset.sites.empty();
    if (state.paths.empty())
        fail<UsageError>("name at least one structure file");
    if (!analysis && (state.findings.json || !state.findings.report.empty() || !state.dataset.fasta.empty() ||
                      !state.rows.empty()))
        fail<UsageError>("--json, --report, --fasta and --rows go with --sites");
    if (!state.no_pka)
        require_propka(state.propka);
    std::vector<std::string> inputs = state.dataset.files(state.paths);
    inputs.insert(inputs.end(), {state.list, model_path(state.model)});
    Outputs outputs(inputs);
    if (analysis)
        state.findings.open(outputs);
    io::Output* const rows = outputs.open(analysis ? state.rows : state.findings.output);
    io::Output* const fasta = outputs.open(state.training_fasta);
    io::Output* const sites = outputs.open(state.training_sites);
    const auto data =
        state.dataset.fasta.empty() ? std::nullopt : std::optional(load_dataset(state.dataset, tell));

    const std::vector<Survey> surveys = survey_all(state);
    if (rows != nullptr)
        rows->write(survey_rows(surveys));
    if (const std::size_t failed = state.paths.size() - surveys.size();
        failed > 0 && !state.dataset.reading.skip_invalid)
        fail("{} of {} files could not be read, so no output file was written (--skip-invalid goes on "
             "without them)",
             failed, state.paths.size());
    if (analysis)
        analyse(state, surveys, data);
    const TrainingFiles training =
        fasta != nullptr || sites != nullptr ? training_files(surveys) : TrainingFiles{};
    if (fasta != nullptr)
        fasta->write(training.fasta);
    if (sites != nullptr)
        sites->write(training.sites);
    outputs.commit();
    state.console.conclude(fmt::format("{} structures", surveys.size()));
}

} // namespace

Command structure_command() {
    const auto state = std::make_shared<State>();
    Command command{
        "structure",
        "Bonding state, accessible area and pKa of the cysteines of structures",
        "thiolscan structure 2cpl.cif.gz models/*.pdb -o cysteines.tsv",
        {many({"files", "FILE", "PDB or mmCIF, plain or compressed", into(state->paths)}),
         {"--files-from", "LIST", "A file that names the structures, one on each line", into(state->list)},
         {"-m,--model", "MODEL", "For the score column (default: glutathione)", into(state->model)},
         flag("--no-pka", "Do not run PROPKA, which takes nearly all the time", state->no_pka),
         {"--propka", "PROGRAM", "Its name or path (default: propka3)", into(state->propka)},
         {"--sites", "TABLE", "Instead of rows, compare these sites with the other cysteines",
          into(state->dataset.sites)},
         {"--fasta", "FILE", "The sequences that --sites counts along, to place the sites by alignment",
          into(state->dataset.fasta)},
         {"--rows", "FILE", "With --sites, also write the rows", into(state->rows)},
         {"--write-fasta", "FILE", "Also write the chains, as training data", into(state->training_fasta)},
         {"--write-sites", "FILE", "Also write the states of their cysteines, as training data",
          into(state->training_sites)},
         flag("--skip-invalid", "Report unreadable files and invalid rows, and go on without them",
              state->dataset.reading.skip_invalid)},
        runs(state, run)};
    command.add(state->findings.options());
    command.add(listing_options(state->dataset.listing));
    command.add(state->console.options());
    return command;
}

} // namespace thiolscan::tools
