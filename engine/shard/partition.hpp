// Sharing the input out among shards. The files are laid end to end and cut into equal runs of stored bytes.
#pragma once

#include "engine/scan/graph.hpp"
#include "engine/shard/shard.hpp"

namespace thiolscan {

/// The stretches that `shard` reads, of `whole` files. Every shard computes the same cuts on its own. Throws
/// a `UsageError` for a pipe.
std::vector<io::Source> stretches_of(std::span<const io::Source> whole, const Shard& shard);

/// Sets `records_before` of the pipeline's first source, by reading all that precedes it.
void count_preceding_records(Pipeline& pipeline);

/// Tells inputs apart without reading them whole: by name, size and time of change, and by the first bytes of
/// the first few.
std::string input_fingerprint(std::span<const io::Source> whole);

/// `total * part / parts`, without overflow.
std::uint64_t share_of(std::uint64_t total, std::uint64_t part, std::uint64_t parts);

/// Throws a `UsageError` for a pipe.
std::uint64_t required_size(const io::Source& source);

} // namespace thiolscan
