#include "io/stream/input.hpp"

#include "io/stream/frames.hpp"
#include "io/stream/read_ahead.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <cstring>

namespace thiolscan::io {
namespace {

constexpr std::size_t read_size = 128 << 10;
constexpr std::size_t run_size = 256 << 10;    ///< stored bytes that are worth a task
constexpr std::size_t largest_frame = 8 << 20; ///< stored bytes that are held while looking for a frame's end

} // namespace

struct Input::Run {
    explicit Run(std::string_view frames) : input(frames) {}
    bool read(Buffer& out, std::size_t count) { return input.read(out, count) == count; }

    Input input;
};

struct Input::Runs {
    ReadAhead<Run> queue;
    bool gathering = true;
};

std::string display_name(const std::string& path) {
    return path == "-" ? "standard input" : path;
}

Input::Input(const std::string& path, std::uint64_t offset, bool parallel)
    : name_(display_name(path)), file_(path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                   : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (file_.get() < 0)
        fail_on_file(name_, "open");
    stored_.resize(read_size);
    std::size_t size = 0;
    while (size < signature_size && !ended_)
        size += read_stored({stored_.data() + size, signature_size - size});
    pending_ = stored_.view().substr(0, size);
    decoder_ = decoder_for(pending_);
    if (parallel && may_start_frame(pending_) && read_ahead_depth() > 1)
        runs_ = std::make_unique<Runs>();
    if (offset > 0) {
        if (::lseek(file_.get(), static_cast<off_t>(offset), SEEK_SET) < 0)
            fail_on_file(name_, "seek");
        pending_ = {};
        offset_ = offset;
        ended_ = false;
    }
}

Input::Input(std::string_view frames) : decoder_(decoder_for(frames)), offset_(frames.size()), ended_(true) {
    stored_.add(frames);
    pending_ = stored_.view();
}

Input::~Input() = default;

std::size_t Input::read_stored(std::span<char> out) {
    ssize_t count = 0;
    do
        count = ::read(file_.get(), out.data(), out.size());
    while (count < 0 && errno == EINTR);
    if (count < 0)
        fail_on_file(name_, "read");
    ended_ = count == 0;
    offset_ += static_cast<std::size_t>(count);
    return static_cast<std::size_t>(count);
}

void Input::read_more() {
    const std::size_t kept = pending_.size();
    if (kept > 0 && pending_.data() != stored_.data())
        std::memmove(stored_.data(), pending_.data(), kept);
    stored_.resize(kept + read_size);
    pending_ = stored_.view().substr(0, kept + read_stored({stored_.data() + kept, read_size}));
}

/// The size of a run of whole frames at the start of `pending_`. Only a frame that another one follows is
/// taken, so the end of the file, and all that is odd about it, are left to the serial decoder.
std::size_t Input::gather_frames() {
    std::size_t size = 0;
    while (size < run_size && runs_->gathering) {
        const std::string_view rest = pending_.substr(size);
        const std::size_t frame = frame_size(rest);
        if (frame == 0 || rest.size() < frame + signature_size) {
            runs_->gathering = !ended_ && rest.size() < largest_frame;
            if (runs_->gathering)
                read_more();
        } else if (may_start_frame(rest.substr(frame)) &&
                   starts_gzip(rest.substr(frame)) == starts_gzip(rest) &&
                   offset() + size + frame <= limit_) {
            size += frame;
        } else {
            runs_->gathering = false;
        }
    }
    return size;
}

void Input::read_runs(Buffer& out, std::size_t end) {
    while (runs_ && out.size() < end) {
        ReadAhead<Run>& queue = runs_->queue;
        while (runs_->gathering && queue.size() < read_ahead_depth()) {
            if (const std::size_t size = gather_frames(); size > 0) {
                queue.add(true, pending_.substr(0, size));
                pending_.remove_prefix(size);
            }
        }
        if (queue.size() == 0)
            runs_.reset();
        else if (!queue.read(out, end - out.size()))
            queue.pop();
    }
}

void Input::fill(std::span<char>& out) {
    while (!out.empty()) {
        const std::uint64_t allowed = limit_ - std::min(limit_, offset());
        std::string_view in = pending_.substr(0, allowed);
        const std::size_t in_size = in.size();
        const std::size_t out_size = out.size();
        if (decoder_) {
            decoder_->decode(in, out);
        } else {
            const std::size_t copied = in.copy(out.data(), out.size());
            in.remove_prefix(copied);
            out = out.subspan(copied);
        }
        pending_.remove_prefix(in_size - in.size());
        if (in.size() != in_size || out.size() != out_size)
            continue;
        if (allowed == 0)
            return;
        if (!pending_.empty())
            fail<DamagedData>("the compressed data is corrupt");
        if (ended_) {
            if (decoder_)
                decoder_->finish(file_.get() >= 0);
            return;
        }
        if (decoder_)
            read_more();
        else
            out = out.subspan(read_stored(out.first(std::min<std::uint64_t>(out.size(), allowed))));
    }
}

std::size_t Input::read(Buffer& out, std::size_t count) {
    const std::size_t end = out.size() + count;
    read_runs(out, end);
    std::span<char> room = out.extend(end - out.size());
    try {
        fill(room);
    } catch (const Error&) {
        out.end_at(room.data());
        throw;
    }
    out.end_at(room.data());
    return count - room.size();
}

std::optional<FileStatus> regular_file_status(const std::string& path) {
    if (path == "-")
        return {};
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0 ||
        ((status.st_mode & S_IROTH) == 0 && ::access(path.c_str(), R_OK) != 0))
        fail_on_file(path, "open");
    if (S_ISDIR(status.st_mode))
        fail("{}: is a directory, not a file", path);
    if (!S_ISREG(status.st_mode))
        return {};
    return FileStatus{static_cast<std::uint64_t>(status.st_size),
                      status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

} // namespace thiolscan::io
