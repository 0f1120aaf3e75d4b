#include "engine/motif/pattern.hpp"

#include "io/error.hpp"
#include "io/text.hpp"

#include <algorithm>

namespace thiolscan {
namespace {

class Parser {
public:
    explicit Parser(std::string_view text) : text_(text) {}

    Pattern parse() {
        Pattern pattern{.at_start = take('<')};
        std::size_t shortest = 0;
        std::size_t longest = 0;
        // Dashes may be left out, as ScanProsite allows.
        do {
            if (!pattern.elements.empty() && pattern.elements.back().or_end)
                refuse("nothing can follow an element with '>' in it");
            const Pattern::Element& element =
                pattern.elements.emplace_back(read_element(pattern.elements.empty()));
            shortest += element.or_start || element.or_end ? 0 : element.least;
            longest += element.most;
            if (longest > Pattern::longest)
                refuse(fmt::format("a match may have {} residues at most", Pattern::longest));
        } while (take('-') || (peek() != '\0' && peek() != '>' && peek() != '.'));
        pattern.at_end = take('>');
        take('.');
        if (peek() != '\0' || next_ < text_.size())
            refuse("the pattern should end here");
        if (shortest == 0)
            refuse("the pattern can match without any residue");
        return pattern;
    }

private:
    [[noreturn]] void refuse(std::string_view reason) const {
        const std::size_t from = next_ - std::min<std::size_t>(next_, 50);
        fail("bad pattern at column {}: {}\n  {}\n  {:>{}}", next_ + 1, reason,
             io::excerpt(text_.substr(from)), '^', next_ - from + 1);
    }

    char peek() {
        while (next_ < text_.size() && io::is_blank(text_[next_]))
            ++next_;
        return next_ < text_.size() ? io::to_upper(text_[next_]) : '\0';
    }

    bool take(char c) { return peek() == c && (++next_, true); }

    std::uint32_t read_letter() {
        const char letter = peek();
        ++next_;
        return letter == 'X' ? Pattern::any_residue : 1U << letter_code(letter);
    }

    void read_set(char close, bool first, Pattern::Element& element) {
        for (;;) {
            if (io::is_letter(peek()))
                element.letters |= read_letter();
            else if (close == ']' && first && take('<'))
                element.or_start = true;
            else if (close == ']' && take('>'))
                element.or_end = true;
            else if (element.letters != 0 && take(close))
                return;
            else
                refuse(element.letters == 0 ? "expected a residue"
                                            : fmt::format("expected a residue or '{}'", close));
        }
    }

    std::uint32_t read_count() {
        if (!io::is_digit(peek()))
            refuse("expected a number");
        std::uint32_t count = 0;
        for (; next_ < text_.size() && io::is_digit(text_[next_]); ++next_)
            count = std::min<std::uint32_t>(10 * count + static_cast<std::uint32_t>(text_[next_] - '0'),
                                            Pattern::longest + 1);
        return count;
    }

    Pattern::Element read_element(bool first) {
        Pattern::Element element;
        if (take('[')) {
            read_set(']', first, element);
        } else if (take('{')) {
            read_set('}', first, element);
            element.letters = Pattern::any_residue & ~element.letters;
        } else if (io::is_letter(peek())) {
            element.letters = read_letter();
        } else {
            refuse("expected a residue, x, '[' or '{'");
        }
        if (take('(')) {
            element.least = read_count();
            element.most = take(',') ? read_count() : element.least;
            if (element.most < element.least)
                refuse("the range runs backwards");
            if (!take(')'))
                refuse("expected ')'");
        }
        return element;
    }

    std::string_view text_;
    std::size_t next_ = 0;
};

} // namespace

Pattern Pattern::parse(std::string_view text) {
    return Parser(text).parse();
}

// All places that the elements so far can reach advance together, so ranges never multiply the work.
void Pattern::match(std::string_view protein, std::size_t start, std::vector<std::size_t>& ends,
                    std::vector<std::size_t>& scratch) const {
    ends.assign(at_start && start > 0 ? 0 : 1, start);
    for (auto element = elements.begin(); element != elements.end() && !ends.empty(); ++element) {
        scratch.assign(element->or_start && start == 0 ? 1 : 0, 0);
        std::size_t run_end = 0;
        for (const std::size_t from : ends) {
            const std::size_t limit = std::min(from + element->most, protein.size());
            for (run_end = std::max(run_end, from);
                 run_end < limit && (element->letters >> letter_code(protein[run_end]) & 1) != 0;)
                ++run_end;
            for (std::size_t end = std::max(from + element->least, scratch.empty() ? 0 : scratch.back() + 1);
                 end <= run_end; ++end)
                scratch.push_back(end);
        }
        if (element->or_end && ends.back() == protein.size() &&
            (scratch.empty() || scratch.back() != protein.size()))
            scratch.push_back(protein.size());
        std::swap(ends, scratch);
    }
    if (at_end)
        std::erase_if(ends, [&](std::size_t end) { return end != protein.size(); });
}

} // namespace thiolscan
