// The coding sequences of a genome annotation in GTF or GFF3.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace thiolscan::io {

struct CodingSequence {
    struct Segment {
        std::uint64_t start, end; ///< from 0, without `end`
        unsigned phase;
    };

    std::string sequence;
    std::string protein_id;         ///< empty if the annotation has none
    std::vector<std::string> names; ///< all that a protein file might call it
    char strand = '+';              ///< `?` if it is missing or changes
    bool gtf = false;               ///< GTF leaves the stop codon out of a CDS; GFF3 includes it
    std::vector<Segment> segments;  ///< in the order of translation
};

struct Annotation {
    std::vector<CodingSequence> coding;
    std::string digest;
};

/// Reads the file as a stream. Fails if it has no CDS.
Annotation read_annotation(const std::string& path);

} // namespace thiolscan::io
