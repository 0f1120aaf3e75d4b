#include "io/digest.hpp"

#include <fmt/core.h>
#include <xxhash.h>

namespace thiolscan::io {

Digest::Digest() : state_(XXH3_createState(), XXH3_freeState) {
    if (XXH3_128bits_reset(state_.get()) != XXH_OK)
        throw std::bad_alloc();
}

void Digest::add(std::string_view bytes) {
    XXH3_128bits_update(state_.get(), bytes.data(), bytes.size());
}

std::string Digest::text() const {
    const XXH128_hash_t hash = XXH3_128bits_digest(state_.get());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string digest(std::string_view bytes) {
    Digest whole;
    whole.add(bytes);
    return whole.text();
}

std::uint64_t short_digest(std::string_view bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

} // namespace thiolscan::io
