// A report for the terminal.
#include "io/text.hpp"

#include "io/buffer.hpp"
#include "io/report/document.hpp"

namespace thiolscan::io {
namespace {

void print_paragraph(std::string_view paragraph, Buffer& out) {
    constexpr std::size_t width = 100;
    std::size_t column = 0;
    for (const std::string_view word : split_words(paragraph)) {
        const bool fits = column + 1 + word.size() <= width;
        if (column > 0)
            out.push_back(fits ? ' ' : '\n');
        out.add(word);
        column = (column > 0 && fits ? column + 1 : 0) + word.size();
    }
    out.add("\n\n");
}

void print_table(const ReportTable& table, Buffer& out) {
    std::vector<std::vector<std::string>> rows = table.rows;
    rows.insert(rows.begin(), table.header);
    std::vector<std::size_t> widths(table.header.size());
    for (const std::vector<std::string>& row : rows)
        for (std::size_t i = 0; i < row.size(); ++i)
            widths.at(i) = std::max(widths.at(i), row[i].size());
    for (const std::vector<std::string>& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i)
            out.print("{:<{}}", row[i], i + 1 < row.size() ? widths[i] + 2 : 0);
        out.push_back('\n');
    }
    out.push_back('\n');
}

} // namespace

std::string as_text(const Document& document) {
    Buffer out;
    for (const Section& section : document.sections) {
        if (section.page_only)
            continue;
        out.print("{}\n{:-<{}}\n", section.title, "", section.title.size());
        for (const std::string& paragraph : section.paragraphs)
            print_paragraph(paragraph, out);
        for (const ReportTable& table : section.tables)
            print_table(table, out);
    }
    return std::string(trim(out.view())) + '\n';
}

} // namespace thiolscan::io
