// Streaming decompression. The format is told from the first bytes, never from the file's name.
#pragma once

#include "io/error.hpp"

#include <memory>
#include <span>
#include <string_view>

namespace thiolscan::io {

/// Compressed data is cut short or corrupt, or asks for more memory than there is. The message gives the
/// cause; the caller knows the place.
struct DamagedData : Error {
    using Error::Error;
};

class Decoder {
public:
    Decoder() = default;
    Decoder(Decoder&&) = delete;
    virtual ~Decoder() = default;

    /// Decodes from the front of `in` to the front of `out`, and shrinks both by what it used.
    virtual void decode(std::string_view& in, std::span<char>& out) = 0;

    /// Throws unless the data may end here: a whole file, or else a part of one.
    virtual void finish(bool whole_file) const = 0;
};

/// How many bytes `decoder_for` needs to see.
inline constexpr std::size_t signature_size = 10;

/// Null for data that is not compressed.
std::unique_ptr<Decoder> decoder_for(std::string_view first_bytes);

std::unique_ptr<Decoder> gzip_decoder();
std::unique_ptr<Decoder> zstd_decoder();
std::unique_ptr<Decoder> xz_decoder();
std::unique_ptr<Decoder> bzip2_decoder();

bool starts_gzip(std::string_view bytes);
bool starts_zstd(std::string_view bytes);

} // namespace thiolscan::io
