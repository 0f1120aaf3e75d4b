// PROSITE's data file, and the Gene Ontology's mapping of its entries.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace thiolscan::io {

struct PrositeEntry {
    std::string accession, name, pattern;
    std::size_t line = 0; ///< where the pattern starts
};

struct Prosite {
    std::vector<PrositeEntry> patterns;
    std::size_t profiles = 0; ///< entries without a pattern
};

/// Fails if there is no pattern, or the last entry is cut short.
Prosite parse_prosite(std::string_view text, const std::string& path);

/// From `prosite2go`: for each accession, its terms as `GO:0016301 kinase activity`, joined by `; `.
std::map<std::string, std::string> parse_prosite2go(std::string_view text, const std::string& path);

} // namespace thiolscan::io
