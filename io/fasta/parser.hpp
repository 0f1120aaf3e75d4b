// From a chunk of FASTA text to proteins. Chunks can be parsed in parallel.
#pragma once

#include "io/fasta/chunk.hpp"
#include "io/fasta/proteins.hpp"

namespace thiolscan::io {

/// Puts the valid records into `out`, and notes the others in the chunk's `faults`.
void parse_chunk(Chunk& chunk, const FastaOptions& options, Proteins& out);

} // namespace thiolscan::io
