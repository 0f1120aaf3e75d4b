#include "tools/console.hpp"

#include "engine/threads.hpp"
#include "kernels/simd.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>

namespace thiolscan::tools {
namespace {

using namespace std::chrono_literals;

std::atomic<bool> bar_is_showing = false;

void put(std::string_view text) noexcept {
    (void)std::fwrite(text.data(), 1, text.size(), stderr);
}

} // namespace

void Console::clear() noexcept {
    if (bar_is_showing.exchange(false))
        put("\r\033[K");
}

void tell(std::string_view message) noexcept {
    Console::clear();
    (void)std::fprintf(stderr, "thiolscan: %.*s\n", static_cast<int>(message.size()), message.data());
}

std::vector<Option> Console::options() {
    return {{"-t,--threads", "N",
             "Threads (default: the least of affinity, cgroup quota and Slurm allocation)",
             into<std::size_t>(threads_, 1, 1024)},
            flag("-q,--quiet", "No progress and no closing line", quiet_),
            {"--simd", "SET", "Use avx512, avx2, sse4, neon or portable code (default: the best available)",
             into(instruction_set_)}};
}

void Console::run(const std::function<void()>& job) {
    if (!instruction_set_.empty() && !kernels::use_instruction_set(instruction_set_))
        fail<UsageError>("--simd: this processor has {}, not '{}'",
                         fmt::join(kernels::instruction_sets(), ", "), instruction_set_);
    started_ = shown_ = Clock::now();
    with_threads(threads_ > 0 ? threads_ : default_threads(), job);
    Console::clear();
}

void Console::note(std::string_view message) const {
    if (!quiet_)
        tell(message);
}

void Console::conclude(std::string_view message) const {
    note(fmt::format("{} in {:.2f} s", message,
                     std::chrono::duration<double>(Clock::now() - started_).count()));
}

void Console::show(std::uint64_t done, std::uint64_t expected) {
    static const bool terminal = ::isatty(STDERR_FILENO) != 0;
    const Clock::time_point now = Clock::now();
    if (quiet_ || now - shown_ < (terminal ? 100ms : 30s))
        return;
    shown_ = now;
    constexpr std::size_t width = 30;
    const double share =
        expected == 0 ? 0 : std::min(1.0, static_cast<double>(done) / static_cast<double>(expected));
    const std::string state = fmt::format("{}, {} s",
                                          expected == 0 ? fmt::format("{} MB read", done / 1'000'000)
                                                        : fmt::format("{:.0f}%", 100 * share),
                                          (now - started_) / 1s);
    if (!terminal)
        return tell(state);
    const std::string bar =
        expected == 0
            ? ""
            : fmt::format("[{:<{}}] ", std::string(static_cast<std::size_t>(share * width), '#'), width);
    put(fmt::format("\r{}{}\033[K", bar, state));
    bar_is_showing = true;
}

} // namespace thiolscan::tools
