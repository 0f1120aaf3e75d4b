// seqan3 does not compile under clang, so this is the one file that includes it and that clang-tidy skips.
#include "io/fasta/seqan_parser.hpp"

#include "io/text.hpp"

#include <seqan3/io/sequence_file/format_fasta.hpp>

#include <streambuf>

namespace thiolscan::io {
namespace {

/// Any character that is no residue becomes a zero byte, which is found afterwards: that spares seqan3's loop
/// a branch.
constexpr auto residue_letters = [] {
    std::array<char, 256> table{};
    for (char c = ' '; c <= '~'; ++c)
        if (is_letter(c) || c == '*' || c == '.')
            table[static_cast<unsigned char>(c)] = to_upper(c);
    return table;
}();

/// A seqan3 alphabet that keeps every letter apart.
struct Residue {
    char letter = 0;

    static constexpr bool char_is_valid(char /*c*/) noexcept { return true; }
    constexpr Residue& assign_char(char c) noexcept {
        letter = residue_letters[static_cast<unsigned char>(c)];
        return *this;
    }
    [[nodiscard]] constexpr char to_char() const noexcept { return letter; }
};

/// Lets seqan3 write straight into room that is known to suffice.
template <class Value>
struct Sink {
    Value* next;

    void push_back(Value value) { *next++ = value; }
    [[nodiscard]] Value* begin() const { return next; }
    [[nodiscard]] Value* end() const { return next; }
};

struct InMemory : std::char_traits<char> {};

/// A stream that never needs refilling.
struct Text : std::basic_streambuf<char, InMemory> {
    explicit Text(std::string_view text) : next(text.data()), end(text.data() + text.size()) {}

    [[nodiscard]] std::string_view rest() const { return {next, end}; }
    [[nodiscard]] std::streampos tellg() const { return 0; }

    const char* next;
    const char* end;
};

// seqan3::sequence_file_input would clear a megabyte for each chunk and copy each record once more.
struct Format : seqan3::format_fasta {
    using seqan3::format_fasta::read_sequence_record;
};

} // namespace
} // namespace thiolscan::io

/// seqan3's own iterator stores its place in the stream at each character. This one does so when it ends.
template <>
class seqan3::detail::fast_istreambuf_iterator<char, thiolscan::io::InMemory> {
public:
    using difference_type = std::ptrdiff_t;
    using value_type = char;

    explicit fast_istreambuf_iterator(std::basic_streambuf<char, thiolscan::io::InMemory>& text)
        : text_(static_cast<thiolscan::io::Text*>(&text)), next_(text_->next), end_(text_->end) {}
    fast_istreambuf_iterator(const fast_istreambuf_iterator& other)
        : text_(other.text_), next_(std::max(other.next_, text_->next)), end_(other.end_) {}
    fast_istreambuf_iterator& operator=(const fast_istreambuf_iterator&) = default;
    ~fast_istreambuf_iterator() { text_->next = std::max(text_->next, next_); }

    char operator*() const { return *next_; }
    fast_istreambuf_iterator& operator++() {
        ++next_;
        return *this;
    }
    void operator++(int) { ++next_; }
    bool operator==(std::default_sentinel_t) const { return next_ == end_; }

private:
    thiolscan::io::Text* text_;
    const char* next_;
    const char* end_;
};

namespace thiolscan::io {

[[gnu::flatten]] bool parse_regular_fasta(std::string_view text, Proteins& out) {
    out.clear();
    if (!text.empty() && !text.ends_with('\n'))
        return false;
    Text stream(text);
    const seqan3::sequence_file_input_options<Residue> options;
    std::streampos position;
    for (std::string_view rest = text; !rest.empty(); rest = stream.rest()) {
        // seqan3 starts a record at any `>` or `;`.
        if (rest.front() != '>' || (rest.size() < text.size() && rest.data()[-1] != '\n'))
            return false;
        const std::size_t header_start = out.headers.size();
        const std::size_t start = out.residues.size();
        Sink<char> header{out.headers.extend(rest.find('\n')).data()};
        Sink<Residue> sequence{reinterpret_cast<Residue*>(out.residues.extend(rest.size()).data())};
        Format{}.read_sequence_record(stream, options, position, sequence, header, std::ignore);
        out.headers.end_at(header.next);
        out.residues.end_at(reinterpret_cast<char*>(sequence.next));
        if (out.residues.view().find('\0', start) != std::string_view::npos)
            return false;
        // A final stop sign is no residue.
        out.residues.resize(start + (out.residues.view().substr(start).find_last_not_of("*.") + 1));
        out.close_record(header_start, start);
    }
    return true;
}

} // namespace thiolscan::io
