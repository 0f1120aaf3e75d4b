#include "engine/evaluate/experiment_output.hpp"

#include "engine/train/potential.hpp"
#include "io/results/rows.hpp"

#include <nlohmann/json.hpp>

#include <numbers>

namespace thiolscan {
namespace {

io::Json result_json(const Result& result) {
    io::Json json = as_json(result.actual);
    if (result.permuted)
        json["permuted_labels"] = as_json(*result.permuted);
    return json;
}

std::string comparison_name(Comparison comparison) {
    return std::string(comparison_names.at(static_cast<std::size_t>(comparison)));
}

io::Section main_section(const Experiment& experiment, const LoadedDataset& data) {
    const Evaluation& actual = experiment.result.actual;
    std::vector<Evaluation> shown{actual};
    for (const std::optional<Evaluation>& other : {experiment.result.permuted, experiment.unseen})
        if (other)
            shown.push_back(*other);
    const std::string units = experiment.result.permuted
                                  ? "single sites"
                                  : fmt::format("{} groups, joined by {}", actual.groups, data.grouping);
    io::Section section{
        "Evaluation",
        {experiment.method, fmt::format("{} cysteines ({} positive) of {} proteins. Intervals come from "
                                        "resampling {}. A score above 0 calls a site.",
                                        actual.sites, actual.positives, experiment.proteins, units)},
        {detail_table(shown)},
        curve_plots(shown)};
    if (experiment.trained_proteins)
        section.paragraphs.push_back(
            fmt::format("{} of the {} test proteins were in the model's training set{}",
                        *experiment.trained_proteins, experiment.proteins,
                        *experiment.trained_proteins > 0 ? ", which flatters the figures for all proteins."
                                                         : ", though relatives of them may have been."));
    else if (experiment.folds.count == 0)
        section.paragraphs.emplace_back(
            "The model does not record its training set, so the test proteins may have been in it.");
    return section;
}

io::Section comparison_section(std::span<const Result> variants, Comparison comparison) {
    std::vector<Evaluation> actual;
    for (const Result& variant : variants)
        actual.push_back(variant.actual);
    io::Section section{
        "Comparison of " + comparison_name(comparison),
        {"The same recipe and folds, with one part changed. Within: within-protein AUC. AP: average "
         "precision. Spe, Pre, Sen: specificity, precision, sensitivity. ACC: accuracy."},
        {comparison_table("Variant", actual)},
        curve_plots(actual)};
    section.plots.push_back(interval_plot("The measures of each variant", actual,
                                          {&Metrics::auc, &Metrics::f1, &Metrics::mcc, &Metrics::accuracy}));
    io::ReportTable& table = section.tables[0];
    if (variants[0].permuted)
        table.header.emplace_back("AUC, permuted labels");
    for (std::size_t i = 0; i < variants.size(); ++i)
        if (const std::optional<Evaluation>& permuted = variants[i].permuted)
            table.rows[i].push_back(figure(permuted->metrics.auc));
    return section;
}

io::Section enrichment_section(const Examples& examples) {
    const PotentialMatrix matrix = learn_potential(examples, io::shown_window);
    io::Plot plot{io::Plot::Kind::heatmap, "Residue enrichment around sites (log2 ratio)",
                  "Place relative to the cysteine", "Residue"};
    for (std::size_t place = 0; place < matrix.size(); ++place)
        for (std::size_t code = 0; code < kernels::alphabet_size; ++code)
            plot.points.push_back({{kernels::amino_acids[code]},
                                   place_name(place, matrix.size()),
                                   0,
                                   matrix[place][code] * std::numbers::log2e});
    return {"Residues around sites",
            {"How much more frequent each residue is around positives than around negatives, in all the "
             "data, with one added to each count."},
            {},
            {plot},
            true};
}

io::Section negatives_section(const Experiment& experiment, const io::Proteins& proteins) {
    constexpr std::size_t most = 100;
    std::vector<std::size_t> negatives;
    for (std::size_t i = 0; i < experiment.examples.size(); ++i)
        if (!experiment.examples[i].label)
            negatives.push_back(i);
    std::ranges::stable_sort(negatives, std::greater{}, [&](std::size_t i) { return experiment.scores[i]; });
    io::ReportTable table{{"Protein", "Position", "Window", "Score"}, {}, true};
    for (const std::size_t i : std::span(negatives).first(std::min(most, negatives.size()))) {
        const Example& example = experiment.examples[i];
        table.rows.push_back({std::string(proteins.id(example.protein)),
                              std::to_string(example.site.position()),
                              std::string(example.site.window(io::shown_window)),
                              fmt::format("{:.4f}", experiment.scores[i])});
    }
    return {"Negatives with the highest scores",
            {"These are the model's worst mistakes, or sites that the list has missed."},
            {table},
            {},
            true};
}

} // namespace

std::string experiment_json(const Experiment& experiment, const LoadedDataset& data) {
    io::Json json = result_json(experiment.result);
    json["proteins"] = experiment.proteins;
    json["method"] = experiment.method;
    json["grouping"] = experiment.result.permuted ? "none" : data.grouping;
    json["skipped_rows"] = data.skipped_rows;
    if (experiment.folds.count > 0)
        json["folds"] = experiment.folds.count;
    else
        json["proteins_in_training"] =
            experiment.trained_proteins ? io::Json(*experiment.trained_proteins) : io::Json();
    if (experiment.unseen)
        json["not_in_training"] = as_json(*experiment.unseen);
    if (experiment.comparison)
        json["compared"] = comparison_name(*experiment.comparison);
    for (const Result& variant : experiment.variants)
        json["variants"][variant.actual.name] = result_json(variant);
    return io::json_text(json);
}

io::Document experiment_document(const Experiment& experiment, const LoadedDataset& data) {
    io::Document document{"thiolscan evaluation", {main_section(experiment, data)}};
    if (experiment.comparison)
        document.sections.push_back(comparison_section(experiment.variants, *experiment.comparison));
    document.sections.push_back(enrichment_section(experiment.examples));
    document.sections.push_back(negatives_section(experiment, data.proteins));
    return document;
}

std::string scores_table(const Experiment& experiment, const LoadedDataset& data) {
    io::Buffer out;
    out.add("protein\tposition\tlabel\tgroup\tfold\tscore\n");
    for (std::size_t i = 0; i < experiment.examples.size(); ++i) {
        const Example& example = experiment.examples[i];
        out.print("{}\t{}\t{:d}\t{}\t{}\t{}\n", data.proteins.id(example.protein), example.site.position(),
                  example.label, example.group + 1,
                  experiment.folds.count > 0 ? std::to_string(experiment.folds.of[i] + 1) : "NA",
                  experiment.scores[i]);
    }
    return std::string(out.view());
}

} // namespace thiolscan
