// Sites from UniProt's feature annotations, in flat files of either `FT` layout and in GFF.
#pragma once

#include "io/sites/site_list.hpp"

namespace thiolscan::io {

bool is_uniprot_flat_file(std::string_view text);
bool is_gff(std::string_view text);

/// Both fail if no feature is the one asked for.
std::vector<SiteRow> parse_uniprot_flat_file(std::string_view text, const std::string& path,
                                             const SiteOptions& options);
std::vector<SiteRow> parse_uniprot_gff(std::string_view text, const std::string& path,
                                       const SiteOptions& options);

} // namespace thiolscan::io
