#include "io/sites/clusters.hpp"

#include "io/sites/table.hpp"
#include "io/stream/text_file.hpp"
#include "io/text.hpp"

#include <array>

namespace thiolscan::io {
namespace {

std::vector<ClusterMember> parse_cd_hit(std::string_view text, const std::string& path) {
    std::vector<ClusterMember> members;
    std::string_view cluster;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = trim(take_line(text));
        const std::size_t start = line.find('>');
        const std::size_t end = line.rfind("...");
        if (start == 0)
            cluster = line;
        else if (start < end && end != std::string_view::npos)
            members.push_back({std::string(line.substr(start + 1, end - start - 1)), std::string(cluster),
                               line.ends_with('*'), true});
        else if (!line.empty())
            fail("{}:{}: not a line of a CD-HIT .clstr file", path, number);
    }
    return members;
}

} // namespace

std::vector<ClusterMember> parse_clusters(std::string_view text, const std::string& path) {
    require_text(text, path, "a list of clusters");
    if (text.substr(0, 64).find(">Cluster") != std::string_view::npos)
        return parse_cd_hit(text, path);

    constexpr auto cluster_names =
        std::to_array<std::string_view>({"representative", "cluster", "group", "family"});
    constexpr auto member_names = std::to_array<std::string_view>({"member", "protein", "accession"});
    const Table table = parse_table(text, path, std::array<ColumnNames, 2>{cluster_names, member_names});
    const std::size_t cluster = table.find(cluster_names).value_or(0);
    const std::size_t member = table.find(member_names).value_or(1);
    std::vector<ClusterMember> members;
    for (const TableRow& row : table.rows) {
        if (row[cluster].empty() || row[member].empty())
            fail("{}:{}: expected a representative and a member, as MMseqs2 writes them", path, row.line);
        members.push_back({std::string(row[member]), std::string(row[cluster]), row[cluster] == row[member]});
    }
    return members;
}

} // namespace thiolscan::io
