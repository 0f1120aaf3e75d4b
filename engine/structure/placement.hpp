// Finding the cysteines of a site list in structures.
#pragma once

#include "engine/dataset/load.hpp"
#include "engine/structure/survey.hpp"

namespace thiolscan {

/// One labelled cysteine in one file, with the means over the copies of its chain.
struct Observation {
    std::string file, protein;
    std::uint32_t position;
    bool label;
    double asa, pka;
};

/// Aligns each chain to the labelled protein with which it shares most 8-mers, if that is half of either's. A
/// cysteine is placed if 8 of the 10 residues on one of its sides are the same.
std::vector<Observation> place_by_alignment(std::span<const Survey> surveys, const Dataset& data);

/// For a list without its FASTA file. It names a chain as `STEM_CHAIN` or `STEM`, and counts along the
/// chain's sequence; or by the UniProt accession that the file gives, and counts along that entry. Fails if a
/// row misses a cysteine there, unless invalid rows are skipped.
std::vector<Observation> place_by_name(std::span<const Survey> surveys, const DatasetOptions& options,
                                       const io::Warn& warn);

} // namespace thiolscan
