// Placing the rows of a site list on proteins.
#pragma once

#include "engine/dataset/protein_index.hpp"
#include "engine/examples.hpp"
#include "io/fasta/ledger.hpp"
#include "io/sites/site_list.hpp"

namespace thiolscan {

struct PlacedRow {
    const io::SiteRow* row;
    std::uint32_t protein;
};

/// One row for each site, sorted by protein and position. Fails, listing them, on rows that are unreadable,
/// name an unknown protein, miss a cysteine or contradict each other; with `skip_invalid` it drops and counts
/// them.
std::vector<PlacedRow> place_rows(std::span<const io::SiteRow> rows, const std::string& path,
                                  const io::Proteins& proteins, const ProteinIndex& index, bool skip_invalid,
                                  const io::Warn& warn);

/// By example.
std::vector<io::State> states_of(const Examples& examples, std::span<const PlacedRow> placed);

/// With `positives_only`, the unlisted cysteines of the proteins with a site are negatives. With
/// `all_proteins`, so are those of every other protein. Groups are left at 0.
Examples label_sites(std::span<const PlacedRow> placed, const io::Proteins& proteins, bool positives_only,
                     bool all_proteins);

} // namespace thiolscan
