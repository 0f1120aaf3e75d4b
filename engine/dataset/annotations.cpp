#include "engine/dataset/annotations.hpp"

#include "engine/dataset/labels.hpp"
#include "io/sites/table.hpp"
#include "io/stream/text_file.hpp"
#include "io/text.hpp"

namespace thiolscan {

std::vector<std::string> read_locations(const std::string& path, const io::Proteins& proteins) {
    constexpr auto location_names = std::to_array<std::string_view>(
        {"location", "localisation", "localization", "subcellularlocation", "compartment"});
    const std::string text = io::read_file(path);
    io::require_text(text, path, "a table of locations");
    const io::Table table = io::parse_table(
        text, path, std::array<io::ColumnNames, 2>{io::protein_column_names(), location_names});
    const std::size_t name_column = table.find(io::protein_column_names()).value_or(0);
    const std::size_t location_column = table.find(location_names).value_or(1);

    const ProteinIndex index(proteins);
    std::vector<std::string> locations(proteins.size());
    for (const io::TableRow& row : table.rows) {
        std::string location = io::to_lower(row[location_column]);
        if (location.empty() || location == "unknown" || location == "ambiguous" || location == "na")
            continue;
        if (location == "secreted")
            location = "extracellular";
        for (const std::uint32_t protein : index.find(row[name_column])) {
            if (!locations[protein].empty() && locations[protein] != location)
                fail("{}:{}: {} has two locations, {} and {}", path, row.line, io::excerpt(row[name_column]),
                     io::excerpt(locations[protein]), io::excerpt(location));
            locations[protein] = location;
        }
    }
    if (std::ranges::all_of(locations, &std::string::empty))
        fail("{}: gives a location for none of the proteins; it needs the columns 'protein' and 'location'",
             path);
    return locations;
}

void read_states(const std::string& path, bool skip_invalid, const io::Warn& warn, LoadedDataset& data) {
    const std::vector<io::SiteRow> rows = io::read_site_list(path, {});
    if (std::ranges::all_of(rows, [](const io::SiteRow& row) { return row.state == io::State::unknown; }))
        fail("{}: has no column 'state' with disulfide, metal or free", path);
    data.states = states_of(data.examples, place_rows(rows, path, data.proteins, ProteinIndex(data.proteins),
                                                      skip_invalid, warn));
}

} // namespace thiolscan
