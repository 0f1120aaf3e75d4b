// Scoring every cysteine of the input.
#pragma once

#include "engine/genome/genome.hpp"
#include "engine/model/model.hpp"
#include "engine/scan/graph.hpp"
#include "engine/scan/known.hpp"

namespace thiolscan {

/// Filters and rankings go by the first model.
struct ScanOptions {
    const io::Format* format = io::formats().data();
    std::vector<io::Column> columns;
    std::optional<double> min_score;
    io::Confidence min_confidence = io::Confidence::none;
    std::size_t top = 0;        ///< write only this many rows, best first; 0 for all, in input order
    std::size_t highlights = 0; ///< how many of the best sites to keep for a report
    const KnownSites* known = nullptr;
    const Genome* genome = nullptr; ///< for BED

    [[nodiscard]] bool filters() const {
        return min_score || min_confidence != io::Confidence::none || top > 0;
    }
};

struct ScanCounts {
    static constexpr double bin_width = 0.05;
    static constexpr double largest_binned = 12.5; ///< scores further from 0 count in the outermost bins

    std::array<std::uint64_t, io::confidence_names.size()> by_confidence{}; ///< all cysteines
    std::uint64_t rows = 0;
    std::uint64_t known = 0;                     ///< cysteines that are known sites
    std::array<std::uint64_t, 4> by_placing{};   ///< proteins with a cysteine, if there is a genome
    std::array<std::string, 4> placing_examples; ///< the id of one of each
    std::array<std::uint64_t, 500> histogram{};

    [[nodiscard]] std::uint64_t cysteines() const;
    void add(const ScanCounts& other);
};

struct Highlight {
    struct Protein {
        std::string header, sequence;
    };

    std::shared_ptr<const Protein> protein;
    std::uint32_t position;
    io::Call call;
    bool known;
};

struct ScanResult {
    std::vector<io::SourceCounts> sources;
    ScanCounts counts;
    std::size_t header_bytes = 0;
    std::vector<double> top_scores; ///< of the rows, if they are ranked
    std::vector<Highlight> highlights;

    [[nodiscard]] io::SourceCounts total() const;
};

/// The score as it is printed, and the highest threshold that it reaches.
io::Call call_site(const Model& model, double score);

ScanResult scan(const Pipeline& pipeline, std::span<const Model> models, const ScanOptions& options,
                const WriteText& write);

} // namespace thiolscan
