// Rewriting FASTA as parts of about equal size, in zstd frames that shards can enter.
#pragma once

#include "engine/scan/graph.hpp"

namespace thiolscan {

inline constexpr std::size_t most_parts = 10'000;

/// The parts are `part-01.fasta.zst` and so on. They keep the text and its order, and appear only when all
/// are written. Only the start of each file is parsed; a scan of the parts checks the rest.
void split(Pipeline pipeline, std::size_t parts, const std::string& folder);

} // namespace thiolscan
