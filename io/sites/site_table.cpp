// Site lists in tables: with a header, or without one in our own column order or in dbPTM's.
#include "io/error.hpp"
#include "io/sites/site_list.hpp"
#include "io/sites/table.hpp"
#include "io/text.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace thiolscan::io {
namespace {

constexpr auto position_names = std::to_array<std::string_view>({"position",
                                                                 "pos",
                                                                 "positioninprotein",
                                                                 "siteposition",
                                                                 "cysteineposition",
                                                                 "cysposition",
                                                                 "residuenumber",
                                                                 "residueposition",
                                                                 "aminoacidposition",
                                                                 "modifiedposition",
                                                                 "positions",
                                                                 "site",
                                                                 "sites",
                                                                 "modifiedsite",
                                                                 "modificationsite",
                                                                 "cysteinesite",
                                                                 "cyssite",
                                                                 "modifiedcysteine",
                                                                 "modifiedresidue",
                                                                 "cysteineresidue",
                                                                 "cysteine",
                                                                 "cys",
                                                                 "residue"});
constexpr auto label_names =
    std::to_array<std::string_view>({"label", "class", "modified", "ismodified", "positive"});
constexpr auto group_names = std::to_array<std::string_view>({"group", "family", "cluster"});
constexpr auto state_names = std::to_array<std::string_view>({"state"});
constexpr std::size_t absent = SIZE_MAX;

struct Columns {
    std::size_t protein = 0;
    std::size_t position = 1;
    std::size_t label = absent;
    std::size_t group = absent;
    std::size_t state = absent;
    std::size_t type = absent;
};

/// Spreadsheets turn 152 into 152.0 or 152,00. Three zeros could be thousands, and stay.
std::string_view without_zero_decimals(std::string_view text) {
    for (const std::string_view ending : {".0", ",0", ".00", ",00"})
        if (text.ends_with(ending))
            return text.substr(0, text.size() - ending.size());
    return text;
}

std::optional<Label> parse_label(std::string_view cell) {
    constexpr auto yes =
        std::to_array<std::string_view>({"1", "+1", "+", "yes", "y", "true", "t", "positive", "pos"});
    constexpr auto no =
        std::to_array<std::string_view>({"0", "-1", "-", "no", "n", "false", "f", "negative", "neg"});
    const std::string word = to_lower(without_zero_decimals(cell));
    if (std::ranges::count(yes, word) > 0)
        return Label::positive;
    return std::ranges::count(no, word) > 0 ? std::optional(Label::negative) : std::nullopt;
}

/// `152`, `C152`, `Cys-152`, or several of them. Empty if the cell is anything else.
std::vector<std::uint32_t> parse_positions(std::string_view cell) {
    std::string list = to_lower(without_zero_decimals(cell));
    // A comma between digits may mark thousands, so it separates nothing.
    for (std::size_t i = 0; i < list.size(); ++i)
        if (list[i] == '/' || (list[i] == ',' && i + 1 < list.size() && !is_digit(list[i + 1])))
            list[i] = ';';
    std::vector<std::uint32_t> positions;
    for (std::string_view item : split(list, ';')) {
        item = trim(item);
        if (item.starts_with('c'))
            item = trim(item.substr(item.starts_with("cys-")  ? 4
                                    : item.starts_with("cys") ? 3
                                    : item.starts_with("c-")  ? 2
                                                              : 1));
        const auto position = parse_number<std::uint32_t>(item);
        if (!position)
            return {};
        positions.push_back(*position);
    }
    return positions;
}

State parse_state(std::string_view cell) {
    const std::string word = to_lower(cell);
    return word == "free"                                ? State::free
           : word == "disulfide" || word == "disulphide" ? State::disulfide
           : word == "metal"                             ? State::metal
                                                         : State::unknown;
}

/// Taking such a table for positives alone would turn its negatives into sites.
void refuse_unnamed_labels(const Table& table, const std::string& path) {
    for (std::size_t column = 0; column < table.header.cells.size(); ++column) {
        std::set<std::optional<Label>> seen;
        for (const TableRow& row : table.rows)
            if (!row[column].empty())
                seen.insert(parse_label(row[column]));
        if (seen.size() == 2 && !seen.contains(std::nullopt))
            fail("{}:{}: the column '{}' looks like labels: call it 'label', or remove it if every row is a "
                 "site",
                 path, table.header.line, excerpt(table.header[column]));
    }
}

Columns named_columns(const Table& table, const std::string& path) {
    const auto find = [&](ColumnNames names) { return table.find(names).value_or(absent); };
    const Columns columns{find(protein_column_names()), find(position_names), find(label_names),
                          find(group_names), find(state_names)};
    for (const std::size_t column : {columns.protein, columns.position, columns.label})
        if (column != absent &&
            std::ranges::count(table.header.cells, to_lower(table.header[column]), to_lower) > 1)
            fail("{}:{}: two columns are called '{}'", path, table.header.line,
                 excerpt(table.header[column]));
    if (columns.label == absent && columns.state == absent)
        refuse_unnamed_labels(table, path);
    return columns;
}

Columns unnamed_columns(const TableRow& first, const std::string& path) {
    const std::size_t cells = first.cells.size();
    if (!parse_positions(first[1]).empty() && (cells == 2 || (cells <= 4 && parse_label(first[2]))))
        return {.label = cells > 2 ? 2 : absent, .group = 3};
    // dbPTM: entry name, accession, position, modification, PubMed ids, peptide.
    if (cells >= 4 && parse_number<std::uint32_t>(first[2]) && !first[3].empty() &&
        !parse_number<double>(first[3]))
        return {.protein = 1, .position = 2, .type = 3};
    fail("{}:{}: found no header with the columns 'protein' and 'position'. Give those two columns these "
         "names; others may stay. The table starts with '{}'",
         path, first.line, excerpt(first[0]));
}

void keep_one_type(Table& table, std::size_t column, std::string_view feature, const std::string& path) {
    const std::string wanted = to_lower(feature);
    std::set<std::string> types;
    std::string listed;
    for (const TableRow& row : table.rows)
        if (types.insert(to_lower(row[column])).second && types.size() <= 10)
            listed += fmt::format("{}'{}'", listed.empty() ? "" : ", ", excerpt(row[column]));
    if (wanted.empty() ? types.size() > 1 : !types.contains(wanted))
        fail("{}: choose one of its modifications with --feature: {}", path, listed);
    std::erase_if(table.rows,
                  [&](const TableRow& row) { return !wanted.empty() && to_lower(row[column]) != wanted; });
}

SiteRow read_row(const TableRow& row, const Columns& columns, bool metal_is_site) {
    SiteRow site{.line = row.line,
                 .protein = std::string(row[columns.protein]),
                 .state = parse_state(row[columns.state]),
                 .group = std::string(row[columns.group])};
    if (columns.label != absent) {
        const std::optional<Label> label = parse_label(row[columns.label]);
        site.label = label.value_or(Label::uncertain);
        if (!label)
            site.problem = fmt::format("the label '{}' is not 1 or 0 (or yes, no, true, false)",
                                       excerpt(row[columns.label]));
    } else if (columns.state != absent) {
        site.label = site.state == State::disulfide || (site.state == State::metal && metal_is_site)
                         ? Label::positive
                         : Label::negative;
        if (site.state == State::unknown)
            site.problem =
                fmt::format("the state '{}' is not disulfide, metal or free", excerpt(row[columns.state]));
    }
    if (site.protein.empty())
        site.problem = "the protein is missing";
    return site;
}

} // namespace

std::vector<SiteRow> parse_site_table(std::string_view text, const std::string& path,
                                      const SiteOptions& options) {
    Table table = parse_table(text, path, std::array<ColumnNames, 2>{protein_column_names(), position_names});
    if (table.rows.empty())
        return {};
    Columns columns =
        table.header.cells.empty() ? unnamed_columns(table.rows[0], path) : named_columns(table, path);
    const std::string feature = to_lower(options.feature);
    if (columns.type != absent)
        keep_one_type(table, columns.type, options.feature, path);
    else if (columns.state != absent && (feature == "bound" || feature == "disulfide"))
        columns.label = absent;
    else if (!feature.empty())
        fail("{}: --feature '{}' does not apply to this table; a table with a 'state' column takes disulfide "
             "or bound",
             path, excerpt(options.feature));

    std::vector<SiteRow> sites;
    for (const TableRow& row : table.rows) {
        SiteRow site = read_row(row, columns, feature == "bound");
        const std::vector<std::uint32_t> positions = parse_positions(row[columns.position]);
        if (positions.empty()) {
            site.problem =
                fmt::format("'{}' is not a position such as 152, C152 or Cys152 (no separator for thousands)",
                            excerpt(row[columns.position]));
            sites.push_back(site);
        }
        for (const std::uint32_t position : positions) {
            site.position = position;
            sites.push_back(site);
        }
    }
    return sites;
}

} // namespace thiolscan::io
