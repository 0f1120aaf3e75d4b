// Clusters of related proteins, from MMseqs2 (`_cluster.tsv`) or CD-HIT (`.clstr`).
#pragma once

#include <string>
#include <vector>

namespace thiolscan::io {

struct ClusterMember {
    std::string protein;
    std::string cluster;
    bool representative = false;
    bool may_be_cut = false; ///< CD-HIT shortens long names
};

std::vector<ClusterMember> parse_clusters(std::string_view text, const std::string& path);

} // namespace thiolscan::io
