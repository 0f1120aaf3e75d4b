// From a FASTA file and a site list to labelled, grouped sites.
#pragma once

#include "engine/examples.hpp"
#include "io/fasta/ledger.hpp"
#include "io/sites/site_list.hpp"

namespace thiolscan {

struct DatasetOptions {
    std::string fasta;
    std::string sites;
    std::string clusters;
    io::FastaOptions reading;
    io::SiteOptions listing;
    bool all_proteins = false; ///< cysteines of proteins without a listed site are negatives too
    bool one_per_cluster = false;

    /// All that is read, with `others`. Some may be empty.
    [[nodiscard]] std::vector<std::string> files(std::vector<std::string> others = {}) const {
        others.insert(others.end(), {fasta, sites, clusters});
        return others;
    }
};

struct LoadedDataset : Dataset {
    std::string grouping;         ///< how relatives were found, in words
    std::size_t skipped_rows = 0; ///< invalid or repeated
    bool inferred_negatives = false;
    std::vector<io::State> states; ///< by example
};

/// Fails unless both labels occur.
LoadedDataset load_dataset(const DatasetOptions& options, const io::Warn& warn);

} // namespace thiolscan
