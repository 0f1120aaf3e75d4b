#include "engine/model/built_in.hpp"
#include "engine/scan/report.hpp"
#include "engine/shard/partition.hpp"
#include "engine/shard/summary.hpp"
#include "tools/fasta_options.hpp"
#include "tools/findings.hpp"
#include "tools/recipe_options.hpp"

#include <filesystem>

namespace thiolscan::tools {
namespace {

struct State {
    Console console;
    FastaInputs inputs;
    ScanOptions options;
    std::vector<std::string> models;
    std::string output = "-";
    const io::Format* format = nullptr;
    std::string report, known, annotation;
    io::SiteOptions listing;
    std::optional<Shard> shard;
    bool summary = false;
    bool timings = false;
};

void add_models(const std::string& names, std::vector<std::string>& models) {
    std::error_code ignored;
    for (const std::string_view name : std::filesystem::exists(names, ignored)
                                           ? std::vector<std::string_view>{names}
                                           : io::split(names, ','))
        into(models)(std::string(name));
}

std::vector<std::string> files_read(const State& state, const Pipeline& pipeline) {
    std::vector<std::string> files{state.known, state.annotation, state.inputs.list};
    std::ranges::transform(state.models, std::back_inserter(files), model_path);
    std::ranges::transform(pipeline.sources, std::back_inserter(files), &io::Source::path);
    return files;
}

void narrow_to_shard(const State& state, const Shard& shard, Pipeline& pipeline) {
    pipeline.sources = stretches_of(pipeline.sources, shard);
    std::uint64_t bytes = 0;
    for (const io::Source& source : pipeline.sources)
        bytes += source.decoded ? required_size(source)
                                : std::min(source.end, required_size(source)) - source.begin;
    pipeline.progress->expect(bytes);
    if (std::ranges::count(state.options.columns, io::Column::record) > 0)
        count_preceding_records(pipeline);
}

void conclude(const State& state, const ScanResult& result) {
    const ScanCounts& counts = result.counts;
    constexpr std::array reasons{"", "are not in the annotation", "have no single place in the annotation",
                                 "do not match the length of their CDS"};
    for (std::size_t placing = 1; placing < reasons.size(); ++placing)
        if (counts.by_placing[placing] > 0)
            tell(fmt::format("{} proteins {} and were left out, such as '{}'", counts.by_placing[placing],
                             reasons[placing], io::excerpt(counts.placing_examples[placing])));
    if (state.options.known != nullptr)
        state.console.note(fmt::format("{} cysteines are among the {} known sites", counts.known,
                                       state.options.known->count));
    const io::SourceCounts total = result.total();
    const bool filtered = state.options.filters();
    state.console.conclude(fmt::format("{} proteins{}, {} cysteines, {} candidates ({})", total.proteins,
                                       total.skipped > 0 ? fmt::format(" ({} skipped)", total.skipped) : "",
                                       counts.cysteines(),
                                       filtered ? counts.rows : counts.cysteines() - counts.by_confidence[0],
                                       filtered ? "passing the filter" : "low confidence or better"));
}

void run(State& state) {
    ScanOptions& options = state.options;
    options.format = state.format != nullptr ? state.format : &io::format_for(state.output);
    const bool bed = options.format->name == "bed";
    if (bed == state.annotation.empty() ||
        (bed && (!options.columns.empty() || !state.known.empty() || state.models.size() > 1)))
        fail<UsageError>("--format bed and --genome-annotation go together, and BED has no room for "
                         "--columns, --known or a second model");
    if (state.models.empty())
        state.models.emplace_back(built_in_models()[0].name);
    const std::string path = state.shard ? state.shard->fill_in(state.output) : state.output;
    const std::string report_path = state.shard ? state.shard->fill_in(state.report) : state.report;

    Pipeline pipeline = state.inputs.pipeline(state.console, path);
    Outputs outputs(files_read(state, pipeline));
    io::Output* const output = outputs.open(path);
    io::Output* const report = outputs.open(report_path);
    io::Output* const summary_file =
        state.summary || (state.shard && output->is_regular()) ? outputs.open_summary_of(path) : nullptr;

    std::vector<Model> models;
    std::ranges::transform(state.models, std::back_inserter(models), load_model);
    std::optional<KnownSites> known;
    std::optional<Genome> genome;
    options.known =
        state.known.empty() ? nullptr : &known.emplace(KnownSites::read(state.known, state.listing));
    options.genome = bed ? &genome.emplace(io::read_annotation(state.annotation)) : nullptr;
    options.highlights = report != nullptr ? reported_sites : 0;

    Summary summary = summary_file != nullptr
                          ? Summary::plan(pipeline, models, options, state.shard.value_or(Shard{}))
                          : Summary{};
    if (state.shard && summary_file != nullptr) {
        check_against_siblings(path, summary);
        if (report == nullptr && is_finished(path, summary))
            return state.console.note(
                fmt::format("{}: shard {} is already finished", path, state.shard->index));
    }
    if (state.shard)
        narrow_to_shard(state, *state.shard, pipeline);

    NodeTimes times;
    pipeline.times = &times;
    Tally tally;
    const ScanResult result = scan(pipeline, models, options, [&](std::string_view rows) {
        if (summary_file != nullptr)
            tally.add(rows);
        output->write(rows);
    });
    if (report != nullptr)
        report->write(io::as_html(scan_document(pipeline, models[0], options, result)));
    if (summary_file != nullptr) {
        summary.record(pipeline, result);
        tally.store_in(summary);
        summary_file->write(summary.json());
    }
    outputs.commit();
    conclude(state, result);
    if (state.timings)
        tell(fmt::format(
            "serial: read {:.3f} s, check {:.3f} s, emit {:.3f} s; parallel: parse {:.3f} s, score {:.3f} s",
            times.read.load(), times.check.load(), times.emit.load(), times.parse.load(),
            times.score.load()));
}

} // namespace

Command scan_command() {
    const auto state = std::make_shared<State>();
    State& chosen = *state;
    ScanOptions& options = state->options;
    Command command{
        "scan",
        "Score every cysteine of protein FASTA files",
        "thiolscan scan proteome.fasta.gz --min-confidence high -o candidates.tsv",
        {many({"-m,--model", "MODEL",
               "Built-in names or model files, joined by commas; filters go by the first (default: "
               "glutathione)",
               [&](const std::string& names) { add_models(names, chosen.models); }}),
         output_option(state->output),
         choice("--min-confidence", "Write only sites of this confidence or better", io::confidence_names,
                [&](std::size_t i) { options.min_confidence = static_cast<io::Confidence>(i); }),
         {"--min-score", "X", "Write only sites with this score or more", into<double>(options.min_score)},
         {"--top", "N", "Write only the N best sites, best first", into<std::size_t>(options.top, 1)},
         choice("--format", "csv is the one for spreadsheets (default: by the ending of -o, else tsv)",
                names_in(io::formats()), [&](std::size_t i) { chosen.format = &io::formats()[i]; }),
         {"--columns", "NAMES",
          "Add any of accession, gene, organism, description, length, record and source, or all",
          [&](const std::string& names) { options.columns = io::parse_columns(names); }},
         {"--known", "TABLE", "Mark the sites of this list", into(state->known)},
         {"--genome-annotation", "FILE", "GTF or GFF3, to place each codon for --format bed",
          into(state->annotation)},
         report_option(state->report),
         summary_option(state->summary),
         flag("--timings", "Tell the time that each stage took, over all threads", state->timings),
         {"--shard", "I/N",
          "Scan one of N parts; auto or auto/N takes I from the job array. {shard} in -o becomes I",
          [&](const std::string& text) { chosen.shard = Shard::parse(text, std::getenv); }}},
        runs(state, run)};
    command.add(state->inputs.options());
    command.add(listing_options(state->listing));
    command.add(state->console.options());
    return command;
}

} // namespace thiolscan::tools
