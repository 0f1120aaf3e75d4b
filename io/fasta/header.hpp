// The fields of UniProt, RefSeq, Ensembl and GENCODE headers. A field that a header lacks is empty.
#pragma once

#include <string_view>

namespace thiolscan::io {

/// `P04406` for `sp|P04406|G3P_HUMAN`, `NP_051037.1` for `gi|7525080|ref|NP_051037.1|`, and otherwise the id
/// up to its first `|`.
std::string_view accession_of(std::string_view id);

/// `G3P_HUMAN` for `sp|P04406|G3P_HUMAN`.
std::string_view entry_name_of(std::string_view id);

/// `NP_051037` for `NP_051037.1`.
std::string_view without_version(std::string_view accession);

struct HeaderFields {
    std::string_view gene, organism, description;
};

HeaderFields parse_header(std::string_view header);

} // namespace thiolscan::io
