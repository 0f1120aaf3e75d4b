// Checksums (XXH3, 128 bits, as 32 hexadecimal digits). They detect accidents, not forgery.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace thiolscan::io {

std::string digest(std::string_view bytes);

/// 64 bits.
std::uint64_t short_digest(std::string_view bytes);

} // namespace thiolscan::io
