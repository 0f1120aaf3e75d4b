// Scoring every cysteine of the input.
#pragma once

#include "engine/model/model.hpp"
#include "engine/scan/graph.hpp"
#include "io/results/rows.hpp"

namespace thiolscan {

/// The filters apply to the first model.
struct ScanOptions {
    const io::Format* format = io::formats().data();
    std::optional<double> min_score;
    io::Confidence min_confidence = io::Confidence::none;
};

struct ScanCounts {
    std::vector<io::SourceCounts> sources;
    std::array<std::uint64_t, io::confidence_names.size()>
        by_confidence{}; ///< all cysteines, by the first model
    std::uint64_t rows = 0;

    [[nodiscard]] io::SourceCounts total() const;
    [[nodiscard]] std::uint64_t cysteines() const;
};

/// The score as it is printed, and the highest threshold that it reaches.
io::Call call_site(const Model& model, double score);

ScanCounts scan(const Pipeline& pipeline, std::span<const Model> models, const ScanOptions& options,
                const WriteRows& write);

} // namespace thiolscan
