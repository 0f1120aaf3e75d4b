// Checksums (XXH3, 128 bits, as 32 hexadecimal digits). They detect accidents, not forgery.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct XXH3_state_s;

namespace thiolscan::io {

std::string digest(std::string_view bytes);

/// The same, of bytes that come in pieces.
class Digest {
public:
    Digest();
    void add(std::string_view bytes);
    [[nodiscard]] std::string text() const;

private:
    std::shared_ptr<XXH3_state_s> state_;
};

/// 64 bits.
std::uint64_t short_digest(std::string_view bytes);

} // namespace thiolscan::io
