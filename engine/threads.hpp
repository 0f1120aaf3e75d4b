// How many threads to use, and loops that use them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace thiolscan {

/// The least of the processor affinity, the cgroup quota and the Slurm allocation.
std::size_t default_threads();

/// The tightest CPU quota, rounded up, on the cgroups that `membership` (the text of /proc/self/cgroup) lists
/// and on their ancestors. `root` is where cgroups are mounted.
std::optional<std::size_t> cgroup_quota(std::string_view membership, const std::string& root);

/// Runs `job` with exactly this many threads available to it.
void with_threads(std::size_t threads, const std::function<void()>& job);

/// Calls `body(i)` for each i below `count`, starting them in order, with up to `most` running at a time.
void parallel_each(std::size_t count, const std::function<void(std::size_t)>& body,
                   std::size_t most = SIZE_MAX);

/// Calls `body(first, size)` for consecutive ranges of `step` items, in parallel.
void parallel_ranges(std::size_t count, std::size_t step,
                     const std::function<void(std::size_t, std::size_t)>& body);

} // namespace thiolscan
