#include "engine/structure/analysis.hpp"

#include "engine/evaluate/evaluation.hpp"
#include "engine/statistics.hpp"

#include <nlohmann/json.hpp>

namespace thiolscan {
namespace {

struct Quantity {
    const char* key;
    const char* title;
    double Observation::* value;
};

constexpr std::array<Quantity, 2> quantities{
    {{"asa", "Accessible area of the sulphur (square angstroms)", &Observation::asa},
     {"pka", "pKa", &Observation::pka}}};
constexpr std::array class_names{"sites", "others"};

/// Sorted: those of the sites, then those of the others.
std::array<std::vector<double>, 2> values_of(std::span<const Observation> observations,
                                             const Quantity& quantity) {
    std::array<std::vector<double>, 2> values;
    for (const Observation& observation : observations)
        if (!std::isnan(observation.*quantity.value))
            values[observation.label ? 0 : 1].push_back(observation.*quantity.value);
    for (std::vector<double>& group : values)
        std::ranges::sort(group);
    return values;
}

io::Section section_on(std::span<const Observation> observations, const Quantity& quantity) {
    const auto values = values_of(observations, quantity);
    if (values[0].empty() && values[1].empty())
        return {quantity.title, {"No cysteine has a value."}};
    io::ReportTable table{{"", "Cysteines", "Mean", "Median"}};
    io::Plot cumulative{io::Plot::Kind::steps, fmt::format("Cumulative distribution of {}", quantity.key),
                        quantity.title, "Percent at or below"};
    io::Plot boxes{io::Plot::Kind::boxes, fmt::format("Quartiles and range of {}", quantity.key), "",
                   quantity.title};
    for (std::size_t group = 0; group < values.size(); ++group) {
        const std::vector<double>& sorted = values[group];
        table.rows.push_back({class_names[group], std::to_string(sorted.size()), figure(mean_of(sorted)),
                              figure(median_of(sorted))});
        for (std::size_t i = 0; i < sorted.size(); ++i) {
            cumulative.points.push_back(
                {class_names[group], "", sorted[i],
                 100.0 * static_cast<double>(i + 1) / static_cast<double>(sorted.size())});
            boxes.points.push_back({"", class_names[group], 0, sorted[i]});
        }
    }
    const Anova anova = one_way_anova(values[0], values[1]);
    return {quantity.title,
            {std::isnan(anova.f)
                 ? "One-way ANOVA needs both kinds of cysteine, and values that vary within them."
                 : fmt::format("One-way ANOVA: F = {:.4g}, p = {:.4g}.", anova.f, anova.p)},
            {table},
            {cumulative, boxes}};
}

} // namespace

std::string analysis_json(std::span<const Observation> observations) {
    io::Json json;
    for (const Quantity& quantity : quantities) {
        const auto values = values_of(observations, quantity);
        const Anova anova = one_way_anova(values[0], values[1]);
        json[quantity.key] = {{"f", anova.f}, {"p", anova.p}};
        for (std::size_t group = 0; group < values.size(); ++group)
            json[quantity.key][class_names[group]] = {{"count", values[group].size()},
                                                      {"mean", mean_of(values[group])},
                                                      {"median", median_of(values[group])}};
    }
    for (const Observation& item : observations)
        json["cysteines"].push_back({{"file", item.file},
                                     {"protein", item.protein},
                                     {"position", item.position},
                                     {"label", item.label ? 1 : 0},
                                     {"asa", item.asa},
                                     {"pka", item.pka}});
    return io::json_text(json);
}

io::Document analysis_document(std::span<const Observation> observations) {
    io::ReportTable table{{"File", "Protein", "Position", "Site", "Area", "pKa"}, {}, true};
    for (const Observation& item : observations)
        table.rows.push_back({item.file, item.protein, std::to_string(item.position),
                              item.label ? "yes" : "no", figure(item.asa), figure(item.pka)});
    return {"thiolscan structures",
            {section_on(observations, quantities[0]),
             section_on(observations, quantities[1]),
             {"The cysteines",
              {"Each counts once for a file, with the mean over the copies of its chain."},
              {table},
              {},
              true}}};
}

} // namespace thiolscan
