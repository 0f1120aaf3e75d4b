#include "engine/threads.hpp"

#include "io/text.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <filesystem>
#include <fstream>
#include <mutex>

namespace thiolscan {
namespace {

namespace fs = std::filesystem;

/// Empty if the file is absent.
std::string contents(const fs::path& path) {
    std::ifstream file(path);
    std::string text;
    std::getline(file, text, '\0');
    return text;
}

std::optional<std::size_t> quota_in(const fs::path& group) {
    // Version 2 has "QUOTA PERIOD" in one file. No limit is "max" there, and -1 in version 1.
    const std::string text = contents(group / "cpu.max") + contents(group / "cpu.cfs_quota_us") +
                             contents(group / "cpu.cfs_period_us");
    const std::vector<std::string_view> words = io::split_words(text);
    if (words.size() != 2)
        return {};
    const auto quota = io::parse_number<std::size_t>(words[0]);
    const auto period = io::parse_number<std::size_t>(words[1]);
    if (!quota || !period || *period == 0)
        return {};
    return (*quota + *period - 1) / *period;
}

} // namespace

std::optional<std::size_t> cgroup_quota(std::string_view membership, const std::string& root) {
    std::optional<std::size_t> least;
    while (!membership.empty()) {
        const std::vector<std::string_view> fields = io::split(io::take_line(membership), ':');
        if (fields.size() != 3 ||
            !(fields[1].empty() || std::ranges::count(io::split(fields[1], ','), "cpu") > 0))
            continue;
        for (fs::path group = fs::path(fields[2]).relative_path();; group = group.parent_path()) {
            if (const auto quota = quota_in(fs::path(root) / fields[1] / group))
                least = std::min(*quota, least.value_or(*quota));
            if (group.empty())
                break;
        }
    }
    return least;
}

std::size_t default_threads() {
    auto threads = static_cast<std::size_t>(tbb::info::default_concurrency());
    threads =
        std::min(threads, cgroup_quota(contents("/proc/self/cgroup"), "/sys/fs/cgroup").value_or(threads));
    for (const char* variable : {"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"})
        if (const char* value = std::getenv(variable))
            threads = std::min(threads, io::parse_number<std::size_t>(value).value_or(threads));
    return std::max<std::size_t>(threads, 1);
}

void with_threads(std::size_t threads, const std::function<void()>& job) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    tbb::task_arena(static_cast<int>(threads)).execute(job);
}

void parallel_each(std::size_t count, const std::function<void(std::size_t)>& body, std::size_t most) {
    const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
    std::atomic<std::size_t> next = 0;
    std::exception_ptr failure;
    std::size_t failed = count;
    std::mutex mutex;
    // Failures are kept here: TBB would cancel the loops inside the other bodies, which would then go on with
    // half their results.
    tbb::parallel_for(std::size_t{0}, std::min({count, most, threads}), [&](std::size_t) {
        for (std::size_t i = next++; i < count; i = next++) {
            try {
                tbb::this_task_arena::isolate([&] { body(i); });
            } catch (...) {
                next = count;
                const std::scoped_lock lock(mutex);
                if (i < failed) {
                    failed = i;
                    failure = std::current_exception();
                }
            }
        }
    });
    if (failure)
        std::rethrow_exception(failure);
}

void parallel_ranges(std::size_t count, std::size_t step,
                     const std::function<void(std::size_t, std::size_t)>& body) {
    parallel_each((count + step - 1) / step,
                  [&](std::size_t i) { body(i * step, std::min(step, count - i * step)); });
}

} // namespace thiolscan
