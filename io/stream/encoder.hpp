// Compression of one block into a self-contained gzip member or zstd frame.
#pragma once

#include "io/buffer.hpp"

#include <cstdint>

namespace thiolscan::io {

enum class Codec : std::uint8_t { none, gzip, zstd };

/// By the name's ending, `.gz` or `.zst`.
Codec codec_for(std::string_view path);

/// Replaces the contents of `out`. Level 1 is the fastest; gzip has no other.
void compress(Codec codec, std::string_view block, Buffer& out, int level = 1);

} // namespace thiolscan::io
