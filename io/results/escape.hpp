// Making users' text safe for a format. Nearly all text needs no change, which is checked first.
#pragma once

#include "io/buffer.hpp"

namespace thiolscan::io {

/// `test` is applied to every byte, without an early exit, so that the compiler can vectorise the loop.
template <class Test>
bool any_byte(std::string_view text, Test test) {
    std::uint8_t found = 0;
    for (const char c : text)
        found |= static_cast<std::uint8_t>(test(static_cast<std::uint8_t>(c)));
    return found != 0;
}

constexpr bool is_printable(std::uint8_t byte) {
    return static_cast<std::uint8_t>(byte - ' ') <= '~' - ' ';
}

/// Writes the bytes that are `special` as %XX.
template <class Test>
void add_percent_encoded(std::string_view text, Buffer& out, Test special) {
    if (!any_byte(text, special))
        return out.add(text);
    char* next = out.extend(3 * text.size()).data();
    for (const char c : text) {
        const auto byte = static_cast<std::uint8_t>(c);
        const bool escape = special(byte);
        next[0] = escape ? '%' : c;
        next[1] = "0123456789ABCDEF"[byte >> 4];
        next[2] = "0123456789ABCDEF"[byte & 15];
        next += escape ? 3 : 1;
    }
    out.end_at(next);
}

/// A tab or a line end becomes a blank.
inline void add_tsv_field(std::string_view text, Buffer& out) {
    std::ranges::transform(text, out.extend(text.size()).data(),
                           [](char c) { return c == '\t' || c == '\n' || c == '\r' ? ' ' : c; });
}

} // namespace thiolscan::io
