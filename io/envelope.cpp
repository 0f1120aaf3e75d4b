#include "io/envelope.hpp"

#include "io/digest.hpp"
#include "io/error.hpp"
#include "io/stream/encoder.hpp"
#include "io/text.hpp"

#include <zstd.h>

namespace thiolscan::io {

std::string Envelope::seal(std::string_view payload) const {
    Buffer packed;
    compress(Codec::zstd, payload, packed, 12);
    return fmt::format("{} {} {} {}\n{}", kind, version, packed.size(), digest(packed.view()), packed.view());
}

Envelope::Contents Envelope::open(std::string_view bytes, const std::string& path) const {
    const std::size_t line_end = bytes.find('\n');
    const std::vector<std::string_view> words =
        split(bytes.substr(0, std::min<std::size_t>(line_end, 200)), ' ');
    if (line_end == std::string_view::npos && (bytes.starts_with(kind) || kind.starts_with(bytes)))
        fail("{}: the file is truncated", path);
    if (words[0] != kind)
        fail("{}: not a {} file", path, kind);
    const unsigned stored_version = words.size() > 1 ? parse_number<unsigned>(words[1]).value_or(0) : 0;
    if (stored_version > version)
        fail("{}: the file has format version {}, which is newer than this thiolscan reads ({}); upgrade "
             "thiolscan",
             path, stored_version, version);

    const std::string_view packed = bytes.substr(line_end + 1);
    const std::size_t size = words.size() == 4 ? parse_number<std::size_t>(words[2]).value_or(0) : 0;
    if (packed.size() < size)
        fail("{}: the file is truncated: {} of its {} bytes are missing", path, size - packed.size(), size);
    if (stored_version == 0 || size == 0 || packed.size() != size || digest(packed) != words[3])
        fail("{}: the file is corrupt or was altered: its checksum does not match", path);

    constexpr std::size_t largest = std::size_t{1} << 31;
    const auto payload_size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    Contents contents{std::string(payload_size <= largest ? payload_size : 0, '\0'), std::string(words[3])};
    if (ZSTD_decompress(contents.payload.data(), contents.payload.size(), packed.data(), packed.size()) !=
        payload_size)
        fail("{}: the file is corrupt, or holds more than 2 GiB", path);
    return contents;
}

} // namespace thiolscan::io
