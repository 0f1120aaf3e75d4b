#include "io/stream/decoder.hpp"

namespace thiolscan::io {

using namespace std::string_view_literals;

bool starts_gzip(std::string_view bytes) {
    return bytes.starts_with("\x1F\x8B");
}

bool starts_zstd(std::string_view bytes) {
    // pzstd starts its files with a skippable frame.
    const bool skippable =
        bytes.size() >= 4 && (bytes[0] & 0xF0) == 0x50 && bytes.substr(1, 3) == "\x2A\x4D\x18";
    return skippable || bytes.starts_with("\x28\xB5\x2F\xFD");
}

std::unique_ptr<Decoder> decoder_for(std::string_view first_bytes) {
    if (starts_gzip(first_bytes))
        return gzip_decoder();
    if (starts_zstd(first_bytes))
        return zstd_decoder();
    if (first_bytes.starts_with("\xFD\x37zXZ\0"sv))
        return xz_decoder();
    if (first_bytes.starts_with("BZh"))
        return bzip2_decoder();
    return nullptr;
}

} // namespace thiolscan::io
