// Streams that are read one after the other, while idle threads decode the starts of those to come.
#pragma once

#include "io/buffer.hpp"

#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <atomic>
#include <deque>
#include <exception>
#include <optional>

namespace thiolscan::io {

/// How many streams are worth queueing; 1 if there is no other thread. Beyond the cap, writing is the
/// bottleneck.
inline std::size_t read_ahead_depth() {
    const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
    return threads == 1 ? 1 : std::min<std::size_t>(threads + 1, 12);
}

/// `Stream::read(out, count)` adds about `count` bytes, and returns false once there are no more. The reader
/// never depends on another thread: a stream that none has begun is read directly.
template <class Stream>
class ReadAhead {
public:
    /// No stream is decoded further ahead than this.
    static constexpr std::size_t budget = 16 << 20;

    ReadAhead() = default;
    ReadAhead(ReadAhead&&) = delete;
    ~ReadAhead() noexcept {
        while (!jobs_.empty())
            pop();
        tasks_.wait();
    }

    [[nodiscard]] std::size_t size() const { return jobs_.size(); }
    /// Only after a `read` of it.
    [[nodiscard]] const Stream& front() const { return *jobs_.front()->stream; }

    /// A stream that can wait for ever, like a pipe, must not be read `early`.
    template <class... Args>
    void add(bool early, Args&&... args) {
        const std::shared_ptr<Job> job = jobs_.emplace_back(std::make_shared<Job>());
        job->stream.emplace(std::forward<Args>(args)...);
        if (early && jobs_.size() > 1) {
            job->stage = Stage::offered;
            tasks_.run([job] { job->decode_if_offered(); });
        }
    }

    /// Reads the oldest stream. What went wrong with it is thrown at the place where it did.
    bool read(Buffer& out, std::size_t count) {
        Job& job = *jobs_.front();
        job.claim(Stage::ours);
        for (std::size_t next = 1; next < jobs_.size() && job.stage == Stage::decoding; ++next)
            jobs_[next]->decode_if_offered();
        job.stage.wait(Stage::decoding);

        const std::string_view decoded = job.text.view().substr(job.taken, count);
        job.taken += decoded.size();
        out.add(decoded);
        if (decoded.size() == count)
            return true;
        if (job.failure)
            std::rethrow_exception(job.failure);
        return job.more = job.more && job.stream->read(out, count - decoded.size());
    }

    void pop() {
        // The queued task may outlive the stream, so it is left with nothing that holds memory or a file.
        Job& job = *jobs_.front();
        job.claim(Stage::ours);
        job.stage.wait(Stage::decoding);
        job.stream.reset();
        job.text = Buffer();
        jobs_.pop_front();
    }

private:
    enum class Stage : std::uint8_t { ours, offered, decoding };

    struct Job {
        bool claim(Stage next) {
            Stage expected = Stage::offered;
            return stage.compare_exchange_strong(expected, next);
        }

        void decode_if_offered() {
            if (!claim(Stage::decoding))
                return;
            try {
                while (more && text.size() < budget)
                    more = stream->read(text, std::max<std::size_t>(text.size(), 256 << 10));
            } catch (...) {
                failure = std::current_exception();
            }
            stage = Stage::ours;
            stage.notify_all();
        }

        std::atomic<Stage> stage = Stage::ours;
        std::optional<Stream> stream;
        Buffer text;
        std::size_t taken = 0;
        bool more = true;
        std::exception_ptr failure;
    };

    std::deque<std::shared_ptr<Job>> jobs_;
    tbb::task_group_context context_{tbb::task_group_context::isolated}; ///< it may outlive the reader's own
    tbb::task_group tasks_{context_};
};

} // namespace thiolscan::io
