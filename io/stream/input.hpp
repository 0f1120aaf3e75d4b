// The decompressed bytes of a file, a pipe or standard input.
#pragma once

#include "io/buffer.hpp"
#include "io/stream/decoder.hpp"
#include "io/stream/descriptor.hpp"

#include <cstdint>
#include <limits>
#include <optional>
#include <string>

namespace thiolscan::io {

class Input {
public:
    static constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();

    /// `-` is standard input. Reading starts `offset` stored bytes in, where a compressed frame must start.
    /// With `parallel`, idle threads decode the blocks of BGZF and the frames of zstd ahead of the reader.
    explicit Input(const std::string& path, std::uint64_t offset = 0, bool parallel = false);
    Input(Input&&) = delete;
    ~Input();

    /// Adds up to `count` bytes to `out`, and returns how many. Fewer only at the end of the input, or at
    /// the limit. If it throws, `out` holds what could be read.
    std::size_t read(Buffer& out, std::size_t count);

    /// Makes `read` stop at this offset in the stored bytes, until another limit is set.
    void limit_to(std::uint64_t offset) { limit_ = offset; }

    /// How far into the stored bytes reading has come.
    [[nodiscard]] std::uint64_t offset() const { return offset_ - pending_.size(); }
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] bool compressed() const { return decoder_ != nullptr; }

private:
    struct Run;
    struct Runs;

    /// Whole frames from the middle of a file.
    explicit Input(std::string_view frames);

    std::size_t read_stored(std::span<char> out);
    void read_more();
    std::size_t gather_frames();
    void read_runs(Buffer& out, std::size_t end);
    void fill(std::span<char>& out);

    std::string name_;
    Descriptor file_;
    std::unique_ptr<Decoder> decoder_;
    Buffer stored_;
    std::string_view pending_;
    std::unique_ptr<Runs> runs_; ///< what comes before `pending_`, while frames are decoded in parallel
    std::uint64_t offset_ = 0;
    std::uint64_t limit_ = no_limit;
    bool ended_ = false;
};

/// The name by which messages call `path`.
std::string display_name(const std::string& path);

struct FileStatus {
    std::uint64_t size;
    std::int64_t changed; ///< in nanoseconds
};

/// Empty for standard input, a pipe or a device. Fails if `path` cannot be read.
std::optional<FileStatus> regular_file_status(const std::string& path);

} // namespace thiolscan::io
