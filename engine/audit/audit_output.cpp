#include "engine/audit/audit_output.hpp"

#include "engine/audit/verdict.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace thiolscan {
namespace {

constexpr const char* no_locations = "no --locations table was given";
constexpr const char* no_ligands =
    "no two cysteines within 20 residues have the state metal; --states gives a table of states";
constexpr const char* no_located_labels =
    "the cysteines of proteins with a known location do not have both labels";

io::Json correlations_json(const Correlations& correlations) {
    io::Json json = io::Json::object();
    for (std::size_t row = 0; row < correlations.rows.size(); ++row)
        for (std::size_t column = 0; column < correlations.columns.size(); ++column)
            json[correlations.rows[row]][correlations.columns[column]] = correlations.values[row][column];
    return json;
}

io::ReportTable correlations_table(std::string heading, const Correlations& correlations) {
    io::ReportTable table{{std::move(heading)}};
    table.header.insert(table.header.end(), correlations.columns.begin(), correlations.columns.end());
    for (std::size_t row = 0; row < correlations.rows.size(); ++row) {
        table.rows.push_back({correlations.rows[row]});
        std::ranges::transform(correlations.values[row], std::back_inserter(table.rows.back()), figure);
    }
    return table;
}

io::Section controls_section(const std::string& title, std::string explanation,
                             std::span<const Control> controls) {
    io::Section section{title, {std::move(explanation)}};
    std::vector<Evaluation> applied;
    std::map<std::string, std::vector<std::string>> obstacles;
    for (const Control& control : controls) {
        if (control.evaluation)
            applied.push_back(*control.evaluation);
        else
            obstacles[control.obstacle].push_back(control.key);
    }
    for (const auto& [obstacle, keys] : obstacles)
        section.paragraphs.push_back(
            fmt::format("Does not apply to {}: {}.", fmt::join(keys, ", "), obstacle));
    if (!applied.empty()) {
        section.tables = {summary_table("", applied)};
        section.plots = {interval_plot(title, applied, {&Metrics::auc, &Metrics::accuracy})};
    }
    return section;
}

io::Section positions_section(const Correlations& positions) {
    io::ReportTable table{{"Place", "Mean r with the other places"}};
    io::Plot plot{io::Plot::Kind::heatmap, "Correlations between the potential's places", "Place", "Place"};
    for (std::size_t row = 0; row < positions.rows.size(); ++row) {
        double sum = 0;
        for (std::size_t column = 0; column < positions.columns.size(); ++column) {
            plot.points.push_back(
                {positions.rows[row], positions.columns[column], 0, positions.values[row][column]});
            sum += row == column ? 0 : positions.values[row][column];
        }
        table.rows.push_back(
            {positions.rows[row], figure(sum / static_cast<double>(positions.columns.size() - 1))});
    }
    return {"The potential's places",
            {"If all places prefer the same residues, they all measure the protein's composition. A place "
             "that correlates little with the others has a preference of its own."},
            {table},
            {plot}};
}

io::Section location_section(const std::optional<Localisation>& localisation) {
    if (!localisation)
        return {"Location", {fmt::format("Does not apply: {}.", no_locations)}};
    io::Section section{"Location",
                        {"Correlations between the mean compositions of proteins by location and by the "
                         "labels of their cysteines, as they are and less the mean of all proteins."},
                        {correlations_table("Composition", localisation->compositions),
                         correlations_table("Less the mean", localisation->departures)}};
    if (localisation->rule && localisation->model)
        section.tables.push_back(summary_table("Proteins of known location",
                                               std::array{*localisation->rule, *localisation->model}));
    else
        section.paragraphs.push_back(
            fmt::format("Calling by location does not apply: {}.", no_located_labels));
    return section;
}

io::Section ligand_section(std::span<const double> shares) {
    if (shares.empty())
        return {"Metal ligands", {fmt::format("Does not apply: {}.", no_ligands)}};
    io::ReportTable table{{"Distance"}, {{"Percent"}}};
    io::Plot plot{io::Plot::Kind::bars, "Metal-bound cysteines near a metal-bound cysteine",
                  "Distance in the sequence", "Percent"};
    for (std::size_t i = 0; i < shares.size(); ++i) {
        table.header.push_back(std::to_string(i + 1));
        table.rows[0].push_back(fmt::format("{:.0f}", shares[i]));
        plot.points.push_back({"", table.header.back(), 0, shares[i]});
    }
    return {"Metal ligands",
            {"How far a metal-bound cysteine is from the others within 20 residues. The labels cover no "
             "ligand but cysteine."},
            {table},
            {plot}};
}

} // namespace

std::string audit_json(const Audit& audit) {
    io::Json json{{"method", audit.method}};
    io::Json obstacles = io::Json::object();
    for (const auto& [name, controls] : {std::pair{"controls", &audit.controls},
                                         {"other_residues", &audit.other_residues},
                                         {"widths", &audit.widths},
                                         {"pairs", &audit.pairs}}) {
        json[name] = io::Json::object();
        for (const Control& control : *controls) {
            if (control.evaluation)
                json[name][control.key] = as_json(*control.evaluation);
            else
                obstacles[fmt::format("{}.{}", name, control.key)] = control.obstacle;
        }
    }
    json["position_correlations"] = correlations_json(audit.positions);
    if (const auto& found = audit.localisation) {
        json["locations"] = {{"compositions", correlations_json(found->compositions)},
                             {"departures", correlations_json(found->departures)}};
        if (found->rule && found->model)
            json["locations"].update(
                {{"extracellular_rule", as_json(*found->rule)}, {"model", as_json(*found->model)}});
        else
            obstacles["locations.extracellular_rule"] = no_located_labels;
    } else {
        obstacles["locations"] = no_locations;
    }
    if (audit.ligand_distances.empty())
        obstacles["ligand_distances"] = no_ligands;
    else
        json["ligand_distances"] = audit.ligand_distances;
    const Verdict verdict = verdict_on(audit);
    json["not_applicable"] = obstacles;
    json["local_share"] = verdict.local_share.value_or(NAN);
    json["verdict"] = verdict.sentences;
    return io::json_text(json);
}

io::Document audit_document(const Audit& audit) {
    const std::string sample =
        audit.sample == 0 ? ""
                          : fmt::format(" Each row uses a sample of up to about {} sites.", audit.sample);
    io::Section controls = controls_section("Controls", audit.method, audit.controls);
    std::vector<Evaluation> curves;
    for (const Control& control : audit.controls)
        if (control.evaluation)
            curves.push_back(*control.evaluation);
    controls.plots.push_back(curve_plots(curves)[0]);
    return {
        "thiolscan audit",
        {controls,
         controls_section("Other residues",
                          "The recipe centred on residues that cannot be modified, labelled from their "
                          "protein's cysteines. Skill here is knowledge of the protein." +
                              sample,
                          audit.other_residues),
         controls_section("Widening the window",
                          "The recipe sees only the residues this close to the cysteine." + sample,
                          audit.widths),
         controls_section("Each pair of places alone",
                          "The recipe sees only the two residues at this distance." + sample, audit.pairs),
         positions_section(audit.positions),
         location_section(audit.localisation),
         ligand_section(audit.ligand_distances),
         {"Verdict", {fmt::format("{}", fmt::join(verdict_on(audit).sentences, " "))}}}};
}

} // namespace thiolscan
