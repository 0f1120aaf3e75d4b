// The decompressed bytes of a file, a pipe or standard input.
#pragma once

#include "io/buffer.hpp"
#include "io/stream/decoder.hpp"
#include "io/stream/descriptor.hpp"

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>

namespace thiolscan::io {

class Input {
public:
    static constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();

    /// `-` is standard input. Reading starts `offset` stored bytes in, where a compressed frame must start.
    explicit Input(const std::string& path, std::uint64_t offset = 0);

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
    std::size_t read_stored(std::span<char> out);
    void fill(std::span<char>& out);

    std::string name_;
    Descriptor file_;
    std::unique_ptr<Decoder> decoder_;
    Buffer stored_;
    std::string_view pending_;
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

/// Hands a decompressed file to `use`, a piece at a time.
void read_pieces(const std::string& path, const std::function<void(std::string_view)>& use);

/// The same in pieces of whole lines, after `require_text`.
void read_lines(const std::string& path, std::string_view what,
                const std::function<void(std::string_view)>& use);

/// A whole decompressed file, which may hold up to `limit` bytes.
std::string read_file(const std::string& path, std::size_t limit = std::size_t{1} << 30);

/// Fails unless `text` is free of UTF-16, HTML and binary data, none of which is a `what`.
void require_text(std::string_view text, const std::string& path, std::string_view what);

/// What `first_bytes` are if they are a well-known kind of file that no reader takes, or else empty.
std::string_view foreign_format(std::string_view first_bytes);

} // namespace thiolscan::io
