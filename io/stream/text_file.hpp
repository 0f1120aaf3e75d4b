// Reading a whole file that may be compressed, and telling whether it is text.
#pragma once

#include "io/stream/input.hpp"

#include <functional>

namespace thiolscan::io {

/// Hands a decompressed file to `use`, a piece at a time.
void read_pieces(const std::string& path, const std::function<void(std::string_view)>& use);

/// The same in pieces of whole lines, after `require_text`.
void read_lines(const std::string& path, std::string_view what,
                const std::function<void(std::string_view)>& use);

/// A whole decompressed file of up to so many GiB. With a `what`, it goes through `read_lines`.
Buffer read_whole(const std::string& path, std::size_t gibibytes, std::string_view what = {});

/// Any bytes, up to 1 GiB.
std::string read_file(const std::string& path);

/// Fails unless `text` is free of UTF-16, HTML and binary data, none of which is a `what`.
void require_text(std::string_view text, const std::string& path, std::string_view what);

/// What `first_bytes` are if they are a well-known kind of file that no reader takes, or else empty.
std::string_view foreign_format(std::string_view first_bytes);

} // namespace thiolscan::io
