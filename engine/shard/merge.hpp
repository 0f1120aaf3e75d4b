// Joining the parts of a sharded scan into what the unsharded scan writes.
#pragma once

#include "engine/shard/summary.hpp"

namespace thiolscan {

/// `paths` may come in any order, and may include the summaries. Before it writes anything, it fails on parts
/// that are missing, repeated, damaged or of another job, and says which to resubmit. Returns the whole's
/// summary.
Summary merge(std::span<const std::string> paths, const WriteText& write, Progress& progress);

/// `3,7-9`, as sbatch's --array takes it. `indices` ascend.
std::string array_list(std::span<const std::size_t> indices);

} // namespace thiolscan
