// Tables as spreadsheets and people save them: separated by tabs, commas, semicolons or blanks, quoted or
// not, with any line ends, and with titles above the header.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace thiolscan::io {

struct TableRow {
    std::size_t line = 0;
    std::vector<std::string> cells; ///< trimmed

    /// Empty beyond the last cell.
    [[nodiscard]] std::string_view operator[](std::size_t column) const {
        return column < cells.size() ? std::string_view(cells[column]) : std::string_view{};
    }
};

/// Names for one column, best first, in lower case without blanks or punctuation.
using ColumnNames = std::span<const std::string_view>;

struct Table {
    TableRow header;            ///< without cells if there is none
    std::vector<TableRow> rows; ///< without empty rows, `#` comments and repeats of the header

    [[nodiscard]] std::optional<std::size_t> find(ColumnNames names) const;
};

/// The header is the first line that has all `required` columns. Without one, all lines are rows.
Table parse_table(std::string_view text, const std::string& path, std::span<const ColumnNames> required);

/// Names that a column of proteins goes by.
ColumnNames protein_column_names();

} // namespace thiolscan::io
