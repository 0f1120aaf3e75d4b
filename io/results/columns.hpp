// The facts about a protein that `--columns` can add to its rows.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace thiolscan::io {

struct ProteinResult {
    std::string_view id;
    std::string_view header;
    std::string_view source;
    std::uint64_t record = 0; ///< within the source, from 1
    std::uint32_t length = 0;
};

enum class Column : std::uint8_t { accession, gene, organism, description, length, record, source };
inline constexpr std::array<std::string_view, 7> column_names{
    "accession", "gene", "organism", "description", "length", "record", "source"};

constexpr std::string_view name_of(Column column) {
    return column_names[static_cast<std::size_t>(column)];
}

constexpr bool is_number(Column column) {
    return column == Column::length || column == Column::record;
}

/// Names joined by commas, or `all`. Throws a `UsageError`.
std::vector<Column> parse_columns(std::string_view names);

/// A value that the header lacks is empty.
void for_each_value(std::span<const Column> columns, const ProteinResult& protein,
                    const std::function<void(Column, std::string_view)>& visit);

} // namespace thiolscan::io
