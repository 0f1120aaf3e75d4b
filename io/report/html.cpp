// A report as a web page: the document as JSON, with Vega and the script that lays it out.
#include "io/json.hpp"
#include "io/report/document.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <array>

namespace thiolscan::embedded {
std::string_view vega_js();
std::string_view plots_js();
std::string_view report_js();
std::string_view report_css();
} // namespace thiolscan::embedded

namespace thiolscan::io {
namespace {

constexpr auto kind_names = std::to_array<std::string_view>(
    {"lines", "steps", "intervals", "bars", "histogram", "heatmap", "boxes", "proteins"});

Json plot_json(const Plot& plot) {
    const auto brief = [](double value) { return std::round(value * 1e4) / 1e4; };
    Json points = Json::array();
    for (const Plot::Point& point : plot.points)
        points.push_back(Json::array({point.series, point.label, brief(point.x), brief(point.y),
                                      brief(point.low), brief(point.high)}));
    return {{"kind", kind_names.at(static_cast<std::size_t>(plot.kind))},
            {"title", plot.title},
            {"x", plot.x_title},
            {"y", plot.y_title},
            {"points", points}};
}

Json section_json(const Section& section) {
    Json json{{"title", section.title},
              {"paragraphs", section.paragraphs},
              {"tables", Json::array()},
              {"plots", Json::array()}};
    for (const ReportTable& table : section.tables)
        json["tables"].push_back(
            {{"header", table.header}, {"rows", table.rows}, {"searchable", table.searchable}});
    for (const Plot& plot : section.plots)
        json["plots"].push_back(plot_json(plot));
    return json;
}

} // namespace

std::string as_html(const Document& document) {
    Json json{{"title", document.title}, {"sections", Json::array()}};
    for (const Section& section : document.sections)
        json["sections"].push_back(section_json(section));
    // Users' text is only ever inside this JSON, where no `<` is left to end the element.
    std::string data;
    for (const char c : json_text(json, false))
        data += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data:">
<title>thiolscan</title><style>{}</style></head>
<body><noscript>This report needs JavaScript.</noscript><main></main>
<script type="application/json" id="document">{}</script>
<!-- Vega: copyright 2015-2021 UW Interactive Data Lab, BSD 3-Clause licence -->
<script>{}</script>
<script>{}{}</script>
</body></html>
)",
                       embedded::report_css(), data, embedded::vega_js(), embedded::plots_js(),
                       embedded::report_js());
}

} // namespace thiolscan::io
