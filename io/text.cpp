#include "io/text.hpp"

#include <algorithm>

namespace thiolscan::io {

std::string to_lower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        if (c >= 'A' && c <= 'Z')
            c = static_cast<char>(c - 'A' + 'a');
    return lower;
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_blank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back()))
        text.remove_suffix(1);
    return text;
}

std::string_view first_word(std::string_view text) {
    return {text.begin(), std::ranges::find_if(text, [](char c) { return is_blank(c); })};
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;
         text.remove_prefix(end + 1))
        parts.push_back(text.substr(0, end));
    parts.push_back(text);
    return parts;
}

std::vector<std::string_view> split_words(std::string_view text) {
    std::vector<std::string_view> words;
    for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size())))
        words.push_back(first_word(text));
    return words;
}

std::string_view take_line(std::string_view& text) {
    // Searching a stretch at a time keeps this linear in a file that has only one kind of line end.
    constexpr std::size_t stretch = 512;
    std::size_t end = 0;
    for (std::size_t length = stretch; length == stretch; end += length) {
        const std::string_view part = text.substr(end, stretch);
        length = std::min(part.find('\n'), part.size());
        length = std::min(part.substr(0, length).find('\r'), length);
    }
    std::string_view line = text.substr(0, end);
    text.remove_prefix(line.size());
    if (!text.empty())
        text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
    if (line.starts_with(byte_order_mark))
        line.remove_prefix(byte_order_mark.size());
    return line;
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::string shown(text.substr(0, longest));
    std::ranges::replace_if(shown, [](char c) { return c < ' ' || c > '~'; }, '?');
    return text.size() > longest ? shown + "..." : shown;
}

} // namespace thiolscan::io
