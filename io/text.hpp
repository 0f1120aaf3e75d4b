// Small operations on ASCII text. None of them depends on the locale.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace thiolscan::io {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

constexpr bool is_blank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

constexpr char to_upper(char c) {
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

constexpr bool is_letter(char c) {
    return to_upper(c) >= 'A' && to_upper(c) <= 'Z';
}

std::string to_lower(std::string_view text);
std::string_view trim(std::string_view text);
std::string_view first_word(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> split_words(std::string_view text);

/// Removes one line from `text` and returns it without its LF, CRLF or CR, and without a byte order mark.
std::string_view take_line(std::string_view& text);

/// Users' text for a message: cut short, with control characters replaced.
std::string excerpt(std::string_view text);

/// Empty unless all of `text` is the number.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
    if (text.starts_with('+'))
        text.remove_prefix(1);
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size())
        return {};
    return number;
}

} // namespace thiolscan::io
