// A versioned, checksummed and compressed container: the line `KIND VERSION SIZE DIGEST`, then SIZE bytes of
// zstd whose checksum is DIGEST.
#pragma once

#include <string>
#include <string_view>

namespace thiolscan::io {

struct Envelope {
    struct Contents {
        std::string payload;
        std::string digest;
    };

    std::string_view kind;
    unsigned version;

    [[nodiscard]] std::string seal(std::string_view payload) const;

    /// Fails, naming `path`, unless `bytes` are whole, unaltered and of this version or an older one.
    [[nodiscard]] Contents open(std::string_view bytes, const std::string& path) const;
};

} // namespace thiolscan::io
