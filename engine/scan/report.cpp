#include "engine/scan/report.hpp"

#include "engine/model/scorer.hpp"

#include <numeric>

namespace thiolscan {
namespace {

constexpr std::size_t most_drawn = 150; // cysteines of one protein
constexpr std::size_t longest_text = 200;

std::string brief(std::string_view text) {
    return std::string(text.substr(0, longest_text));
}

io::Section totals(const Pipeline& pipeline, const Model& model, const ScanOptions& options,
                   const ScanResult& result) {
    const io::SourceCounts total = result.total();
    const ScanCounts& counts = result.counts;
    io::ReportTable table{{"Proteins", "Residues", "Cysteines"},
                          {{std::to_string(total.proteins), std::to_string(total.residues),
                            std::to_string(counts.cysteines())}}};
    const auto add = [&](std::string name, std::uint64_t count) {
        table.header.push_back(std::move(name));
        table.rows[0].push_back(std::to_string(count));
    };
    for (std::size_t level = io::confidence_names.size(); level-- > 1;)
        add(fmt::format("Confidence {}", io::confidence_names[level]), counts.by_confidence[level]);
    if (options.known != nullptr)
        add("Known sites", counts.known);
    if (total.skipped > 0)
        add("Skipped records", total.skipped);

    io::Plot plot{io::Plot::Kind::histogram, "Scores of all cysteines", "Score", "Cysteines"};
    for (std::size_t bin = 0; bin < counts.histogram.size(); ++bin) {
        const double low = static_cast<double>(bin) * ScanCounts::bin_width - ScanCounts::largest_binned;
        if (counts.histogram[bin] > 0)
            plot.points.push_back({.y = static_cast<double>(counts.histogram[bin]),
                                   .low = low,
                                   .high = low + ScanCounts::bin_width});
    }
    const std::size_t files = pipeline.sources.size();
    return {"Totals",
            {fmt::format("{} scanned with the model {} ({:.12}).",
                         files == 1 ? brief(io::display_name(pipeline.sources[0].path))
                                    : fmt::format("{} files", files),
                         model.name, model.digest),
             "A higher score is likelier, but it is no probability. Confidence is high, medium or low where "
             "the score passes 95, 90 or 80% of the negatives that the model had not seen."},
            {table},
            {plot}};
}

/// Adds a protein's cysteines to the plot, the best ones last so that they lie on top.
void draw(const io::Proteins& proteins, const std::string& label, const Model& model, const Scorer& scorer,
          io::Plot& plot) {
    const std::string_view sequence = proteins.sequence(0);
    std::vector<Site> sites;
    for (std::size_t at = sequence.find('C'); at != std::string_view::npos; at = sequence.find('C', at + 1))
        sites.push_back(site_at(proteins, 0, at));
    const std::vector<double> scores = scorer.score(sites);
    std::vector<std::size_t> order(sites.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return scores[i]; });
    for (const std::size_t i : std::span(order).last(std::min(most_drawn, order.size()))) {
        const io::Call call = call_site(model, scores[i]);
        plot.points.push_back({std::string(call.confidence_name()), label,
                               static_cast<double>(sites[i].position()), call.score, 0,
                               static_cast<double>(sequence.size())});
    }
}

} // namespace

io::Document scan_document(const Pipeline& pipeline, const Model& model, const ScanOptions& options,
                           const ScanResult& result) {
    io::ReportTable table{
        {"Rank", "Protein", "Position", "Window", "Score", "Confidence", "Gene", "Description"}, {}, true};
    if (options.known != nullptr)
        table.header.emplace_back("Known");
    io::Plot plot{io::Plot::Kind::proteins, "The proteins of the best candidates",
                  "Position (% of the length)"};
    const Scorer scorer(model.predictor);
    std::set<std::pair<std::string_view, std::string_view>> drawn;
    for (const Highlight& highlight : result.highlights) {
        io::Proteins proteins;
        proteins.add(highlight.protein->header, highlight.protein->sequence);
        const io::HeaderFields fields = io::parse_header(proteins.header(0));
        const std::string rank = std::to_string(table.rows.size() + 1);
        table.rows.push_back(
            {rank, brief(proteins.id(0)), std::to_string(highlight.position),
             std::string(site_at(proteins, 0, highlight.position - 1).window(io::shown_window)),
             fmt::format("{:.4f}", highlight.call.score), std::string(highlight.call.confidence_name()),
             brief(fields.gene), brief(fields.description)});
        if (options.known != nullptr)
            table.rows.back().emplace_back(highlight.known ? "yes" : "no");
        if (drawn.emplace(highlight.protein->header, highlight.protein->sequence).second)
            draw(proteins, fmt::format("{}. {:.40}", rank, proteins.id(0)), model, scorer, plot);
    }
    io::Document document{"thiolscan scan", {totals(pipeline, model, options, result)}};
    if (!table.rows.empty()) {
        document.sections.push_back({"Best candidates", {"Click a heading to sort by it."}, {table}});
        document.sections.push_back(
            {"Their proteins",
             {fmt::format("Each protein stands under the rank of its best site, with up to {} of its "
                          "cysteines. Point at one for its position and score.",
                          most_drawn)},
             {},
             {plot}});
    }
    return document;
}

} // namespace thiolscan
