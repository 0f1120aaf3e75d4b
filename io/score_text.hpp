// Scores are written to four decimals. Filters and confidence levels use that same value, so they always
// agree with the number that the user sees.
#pragma once

#include <charconv>
#include <cmath>
#include <cstdint>

namespace thiolscan {

inline constexpr double score_step = 1e-4;
inline constexpr std::size_t longest_score = 320;

inline double rounded_score(double score) {
    return std::rint(score * 1e4) / 1e4;
}

/// Writes up to `longest_score` characters, never `-0.0000`, and returns their end.
inline char* write_score(char* out, double score) {
    if (!(std::abs(score) < 1e5))
        return std::to_chars(out, out + longest_score, score, std::chars_format::fixed, 4).ptr;
    const auto steps = static_cast<std::int32_t>(std::rint(score * 1e4));
    *out = '-';
    out += steps < 0 ? 1 : 0;
    const auto size = static_cast<std::uint32_t>(std::abs(steps));
    out = std::to_chars(out, out + 6, size / 10'000).ptr;
    *out++ = '.';
    out[0] = static_cast<char>('0' + size / 1000 % 10);
    out[1] = static_cast<char>('0' + size / 100 % 10);
    out[2] = static_cast<char>('0' + size / 10 % 10);
    out[3] = static_cast<char>('0' + size % 10);
    return out + 4;
}

} // namespace thiolscan
