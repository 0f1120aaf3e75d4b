// The places at which reading can start in the middle of a file: anywhere in plain text, and at the blocks of
// BGZF and the frames of zstd.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace thiolscan::io {

/// False unless the first bytes are like those of a BGZF block or a zstd frame.
bool may_start_frame(std::string_view bytes);

/// The size of the BGZF block or zstd frame at the start of `bytes`; 0 if there is no whole one.
std::size_t frame_size(std::string_view bytes);

/// Maps a regular file, and reads only the pages that it looks at.
class Frames {
public:
    explicit Frames(const std::string& path);
    Frames(Frames&&) = delete;
    ~Frames();

    /// False for ordinary gzip, a single zstd frame, xz and bzip2.
    [[nodiscard]] bool can_enter() const;

    /// The first such place from `offset` on, or the file's size.
    [[nodiscard]] std::uint64_t next_start(std::uint64_t offset) const;

    [[nodiscard]] std::string_view bytes() const { return bytes_; }

private:
    std::string_view bytes_;
    bool compressed_ = false;
};

/// Reads the whole file to find out.
std::uint64_t decoded_size(const std::string& path);

} // namespace thiolscan::io
