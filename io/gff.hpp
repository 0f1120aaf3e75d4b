// The nine columns that GFF3 and GTF share.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace thiolscan::io {

struct GffLine {
    std::size_t number;
    std::string_view sequence, type, start, end, strand, phase, attributes;
};

/// Skips comments and stops at `##FASTA`. Fails on a line with fewer than eight columns.
void for_each_gff_line(std::string_view text, const std::string& path,
                       const std::function<void(const GffLine&)>& visit);

std::string percent_decode(std::string_view text);

} // namespace thiolscan::io
