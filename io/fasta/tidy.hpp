// Rewriting FASTA as people have it into the regular form that seqan3 reads, and locating what is invalid.
#pragma once

#include "io/fasta/chunk.hpp"

namespace thiolscan::io {

struct TidyFasta {
    Buffer text;                               ///< the valid records
    std::vector<std::uint32_t> skipped_before; ///< for each of them, the invalid ones ahead of it
};

/// Also sets the chunk's `lines` and `faults`.
TidyFasta tidy(Chunk& chunk, const FastaOptions& options);

} // namespace thiolscan::io
