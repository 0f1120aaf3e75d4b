// Motif matches in a proteome, and the first paper's Table 4.
#pragma once

#include "engine/examples.hpp"
#include "engine/motif/pattern.hpp"
#include "engine/scan/graph.hpp"
#include "io/prosite.hpp"

namespace thiolscan {

/// Fails, naming `path` and the line, on a bad pattern.
std::vector<Motif> motifs_of(const io::Prosite& prosite, const std::string& path);

struct MatchOptions {
    bool all = false;     ///< also matches without a cysteine
    bool longest = false; ///< only the longest match of a motif from each start
};

/// A row for each match, by protein, start, motif and end. Returns their number.
std::uint64_t write_matches(const Pipeline& pipeline, std::span<const Motif> motifs,
                            const MatchOptions& options, const WriteText& write);

/// A row for each motif that matches within the window of some site, the most significant first.
std::string enrichment_table(const Dataset& data, std::span<const Motif> motifs, std::size_t window,
                             const std::map<std::string, std::string>& go_terms);

} // namespace thiolscan
