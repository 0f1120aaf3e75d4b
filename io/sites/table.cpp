#include "io/sites/table.hpp"

#include "io/error.hpp"
#include "io/text.hpp"

#include <csv.h>

#include <algorithm>
#include <array>
#include <memory>

namespace thiolscan::io {
namespace {

constexpr std::string_view separators = "\t,;| ";
constexpr std::size_t most_title_lines = 100;

std::string plain_name(std::string_view cell) {
    std::string name = to_lower(cell);
    std::erase_if(name, [](char c) { return !is_letter(c) && !is_digit(c); });
    return name;
}

/// Spreadsheets leave no-break spaces around cells.
std::string_view trim_cell(std::string_view cell) {
    constexpr std::string_view no_break = "\xC2\xA0";
    for (cell = trim(cell); cell.starts_with(no_break) || cell.ends_with(no_break); cell = trim(cell))
        cell = cell.substr(cell.starts_with(no_break) ? no_break.size() : 0, cell.size() - no_break.size());
    return cell;
}

/// Returns the line of a quote that is never closed, or 0.
std::size_t read_rows(std::string_view text, char separator, std::size_t line, std::vector<TableRow>& rows) {
    struct State {
        std::vector<TableRow>& rows;
        bool by_blanks;
        TableRow row;
    } state{rows, separator == ' ', {}};
    const auto on_cell = [](void* bytes, std::size_t size, void* data) {
        State& into = *static_cast<State*>(data);
        if (size > 0 || !into.by_blanks)
            into.row.cells.emplace_back(trim_cell({static_cast<const char*>(bytes), size}));
    };
    const auto on_row = [](int, void* data) {
        State& into = *static_cast<State*>(data);
        while (!into.row.cells.empty() && into.row.cells.back().empty())
            into.row.cells.pop_back();
        if (!into.row.cells.empty())
            into.rows.push_back(std::move(into.row));
        into.row = {};
    };

    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    const std::unique_ptr<csv_parser, decltype(&csv_free)> cleanup(&parser, csv_free);
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
    csv_set_blk_size(&parser, 1 << 16);
    for (; !text.empty(); ++line) {
        const std::string_view content = take_line(text);
        if (state.row.line == 0 && trim(content).starts_with('#') && !rows.empty())
            continue;
        if (state.row.line == 0)
            state.row.line = line;
        for (const std::string_view piece : {content, std::string_view("\n")})
            if (csv_parse(&parser, piece.data(), piece.size(), on_cell, on_row, &state) != piece.size())
                throw std::bad_alloc();
    }
    return state.row.line;
}

Table read_all(std::string_view text, char separator, std::size_t line, const std::string& path) {
    Table table;
    if (const std::size_t open = read_rows(text, separator, line, table.rows))
        fail("{}:{}: a quote is opened and never closed", path, open);
    return table;
}

} // namespace

std::optional<std::size_t> Table::find(ColumnNames names) const {
    for (const std::string_view name : names)
        if (const auto cell = std::ranges::find(header.cells, name, plain_name); cell != header.cells.end())
            return static_cast<std::size_t>(cell - header.cells.begin());
    return {};
}

Table parse_table(std::string_view text, const std::string& path, std::span<const ColumnNames> required) {
    // Blanks come last for the whole file, since a title in plain words can look like a header split at
    // blanks.
    for (const std::string_view tried :
         {separators.substr(0, separators.size() - 1), std::string_view(" ")}) {
        std::string_view rest = text;
        for (std::size_t line = 1; line <= most_title_lines && !rest.empty(); ++line) {
            const std::string_view from_here = rest;
            const std::string_view candidate = take_line(rest);
            for (const char separator : tried) {
                std::vector<TableRow> alone;
                read_rows(candidate, separator, line, alone);
                const Table probe{alone.empty() ? TableRow{} : alone[0]};
                if (!std::ranges::all_of(required,
                                         [&](ColumnNames names) { return probe.find(names).has_value(); }))
                    continue;
                Table table = read_all(from_here, separator, line, path);
                table.header = probe.header;
                std::erase_if(table.rows,
                              [&](const TableRow& row) { return row.cells == probe.header.cells; });
                return table;
            }
        }
    }
    const std::string_view head = text.substr(0, 4096);
    const auto separator = std::ranges::find_if(
        separators, [&](char c) { return c != '|' && head.find(c) != std::string_view::npos; });
    Table table = read_all(text, separator == separators.end() ? '\t' : *separator, 1, path);
    std::erase_if(table.rows, [](const TableRow& row) { return row[0].starts_with('#'); });
    return table;
}

ColumnNames protein_column_names() {
    static constexpr auto names = std::to_array<std::string_view>(
        {"protein", "accession", "uniprotaccession", "proteinaccession", "accessionnumber", "uniprotac",
         "proteinid", "uniprotid", "uniprot", "uniprotkb", "entry", "acc", "accid", "proteins", "sequenceid",
         "seqid", "id", "chain"});
    return names;
}

} // namespace thiolscan::io
