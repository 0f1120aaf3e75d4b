// Counting finished steps of a long job, from any thread.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>

namespace thiolscan {

class Progress {
public:
    /// Called with the steps done and the steps expected, which are 0 if unknown. Calls do not overlap.
    using Show = std::function<void(std::uint64_t, std::uint64_t)>;

    explicit Progress(Show show = {}) : show_(std::move(show)) {}

    void expect(std::uint64_t steps) {
        const std::scoped_lock lock(mutex_);
        expected_ = steps;
    }

    void advance(std::uint64_t steps = 1) {
        const std::scoped_lock lock(mutex_);
        done_ += steps;
        if (show_)
            show_(done_, expected_);
    }

private:
    Show show_;
    std::mutex mutex_;
    std::uint64_t done_ = 0;
    std::uint64_t expected_ = 0;
};

} // namespace thiolscan
