// What every subcommand shares: its threads, and its messages and progress on standard error.
#pragma once

#include "engine/progress.hpp"
#include "tools/command.hpp"

#include <chrono>

namespace thiolscan::tools {

/// Writes `thiolscan: MESSAGE` to standard error.
void tell(std::string_view message) noexcept;

class Console {
public:
    /// `--threads`, `--quiet` and `--simd`.
    std::vector<Option> options();

    /// Runs `job` on the chosen threads and instruction set.
    void run(const std::function<void()>& job);

    /// A bar on a terminal; elsewhere, a line every half minute.
    Progress& progress() { return progress_; }

    /// Takes the bar off the terminal, before results are written there.
    static void clear() noexcept;

    /// A message that `--quiet` drops.
    void note(std::string_view message) const;
    /// The same, with the time since `run` began.
    void conclude(std::string_view message) const;

private:
    using Clock = std::chrono::steady_clock;

    void show(std::uint64_t done, std::uint64_t expected);

    std::size_t threads_ = 0;
    bool quiet_ = false;
    std::string instruction_set_;
    Clock::time_point started_, shown_;
    Progress progress_{[this](std::uint64_t done, std::uint64_t expected) { show(done, expected); }};
};

/// The usual `run` of a command: `job(*state)` inside `state->console`.
template <class State, class Job>
std::function<void()> runs(std::shared_ptr<State> state, Job job) {
    return [state, job] { state->console.run([&] { job(*state); }); };
}

} // namespace thiolscan::tools
