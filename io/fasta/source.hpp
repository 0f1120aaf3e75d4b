// A FASTA input, or the stretch of it that one shard reads.
#pragma once

#include "io/stream/input.hpp"

namespace thiolscan::io {

/// A record belongs to the stretch that holds the line end before its `>`; the first record of a file belongs
/// to the stretch that starts at 0. Stretches that tile a file therefore share out its records.
struct Source {
    std::string path;
    std::uint64_t begin = 0;
    std::uint64_t end = Input::no_limit;
    bool decoded = false; ///< the offsets count decompressed bytes, so all that precedes them must be read
    std::uint64_t records_before =
        0; ///< in the file, ahead of the stretch; set only where rows show record numbers
    std::optional<FileStatus>
        status; ///< asked once, since there may be thousands of files on a slow file system

    static Source whole(const std::string& path) {
        return {.path = path, .status = regular_file_status(path)};
    }
};

/// The text of the records that belong to a source.
class SourceReader {
public:
    /// Opens nothing before the first `read`. `parallel` is that of `Input`.
    SourceReader(const Source& source, bool parallel);

    /// Adds about `count` bytes to `out`. Returns false once there are no more.
    bool read(Buffer& out, std::size_t count);

    /// Stored bytes that were read for the source.
    [[nodiscard]] std::uint64_t progress() const {
        return input_->offset() - (source_.decoded ? 0 : source_.begin);
    }

private:
    enum class Stage : std::uint8_t { before, inside, beyond, done };

    bool read_inside(Buffer& out, std::size_t count);
    void find_first_record(Buffer& out);
    void finish_last_record(Buffer& out);

    Source source_;
    bool parallel_;
    std::optional<Input> input_;
    Stage stage_;
    std::uint64_t decoded_ = 0;
    char previous_ = 0; ///< the last byte read beyond the stretch
};

} // namespace thiolscan::io
