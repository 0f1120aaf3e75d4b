#include "io/results/columns.hpp"

#include "io/error.hpp"
#include "io/fasta/header.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace thiolscan::io {

std::vector<Column> parse_columns(std::string_view names) {
    const std::string lower = to_lower(names);
    std::vector<Column> columns;
    for (const std::string_view name :
         lower == "all" ? std::vector(column_names.begin(), column_names.end()) : split(lower, ',')) {
        const auto found = std::ranges::find(column_names, trim(name));
        if (found == column_names.end())
            fail<UsageError>("'{}' is not one of all, {}", excerpt(name), fmt::join(column_names, ", "));
        if (const auto column = static_cast<Column>(found - column_names.begin());
            std::ranges::count(columns, column) == 0)
            columns.push_back(column);
    }
    return columns;
}

void for_each_value(std::span<const Column> columns, const ProteinResult& protein,
                    const std::function<void(Column, std::string_view)>& visit) {
    if (columns.empty())
        return;
    const HeaderFields fields = parse_header(protein.header);
    const fmt::format_int length(protein.length);
    const fmt::format_int record(protein.record);
    const std::array<std::string_view, column_names.size()> values{accession_of(protein.id),
                                                                   fields.gene,
                                                                   fields.organism,
                                                                   fields.description,
                                                                   {length.data(), length.size()},
                                                                   {record.data(), record.size()},
                                                                   protein.source};
    for (const Column column : columns)
        visit(column, values[static_cast<std::size_t>(column)]);
}

} // namespace thiolscan::io
