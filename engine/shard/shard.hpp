// Which part of the input one task of a job array scans.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace thiolscan {

inline constexpr std::size_t most_shards = 1'000'000;

struct Shard {
    std::size_t index = 1; ///< from 1
    std::size_t count = 1;
    bool count_is_stated = true; ///< false if it was read from the scheduler's variables

    /// `I/N`, `auto` or `auto/N`. `variable` looks up the environment, and returns null for what is not set.
    /// Throws a `UsageError`.
    static Shard parse(std::string_view text, const std::function<const char*(const char*)>& variable);

    /// Replaces each `{shard}` by the index.
    [[nodiscard]] std::string fill_in(std::string pattern) const;
};

} // namespace thiolscan
