// A report as plain data, which is written as text for a terminal or as a web page.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace thiolscan::io {

struct ReportTable {
    std::vector<std::string> header;
    std::vector<std::vector<std::string>> rows;
    bool searchable = false; ///< on the page it can be sorted and searched
};

struct Plot {
    /// What each kind takes from a `Point`; report.js draws them.
    enum class Kind : std::uint8_t {
        lines,     ///< series, x, y
        steps,     ///< series, x, y: a cumulative distribution
        intervals, ///< series, label, y, low, high
        bars,      ///< label, y
        histogram, ///< low, high, y
        heatmap,   ///< series (row), label (column), y, on a scale that diverges from 0
        boxes,     ///< label, y: one point for each observation
        proteins,  ///< label, high (length), x (position), y (score), series (confidence)
    };

    struct Point {
        std::string series, label;
        double x = 0;
        double y = 0;
        double low = 0;
        double high = 0;
    };

    Kind kind;
    std::string title, x_title, y_title;
    std::vector<Point> points;
};

struct Section {
    std::string title;
    std::vector<std::string> paragraphs;
    std::vector<ReportTable> tables;
    std::vector<Plot> plots;
    bool page_only = false; ///< left out of the text
};

struct Document {
    std::string title;
    std::vector<Section> sections;
};

/// Without the plots.
std::string as_text(const Document& document);

/// One file that needs no network.
std::string as_html(const Document& document);

} // namespace thiolscan::io
