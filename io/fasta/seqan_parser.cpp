// seqan3 does not compile under clang, so this is the one file that includes it and that clang-tidy skips.
#include "io/fasta/seqan_parser.hpp"

#include "io/text.hpp"

#include <seqan3/io/sequence_file/format_fasta.hpp>

#include <istream>

namespace thiolscan::io {
namespace {

/// A seqan3 alphabet that keeps every letter apart and folds case. Any other character becomes a zero byte,
/// which is found afterwards: that spares seqan3's loop a branch for each residue.
struct Residue {
    static constexpr auto upper = [] {
        std::array<char8_t, 256> table{};
        for (char c = ' '; c <= '~'; ++c)
            if (is_letter(c) || c == '*' || c == '.')
                table[static_cast<unsigned char>(c)] = static_cast<char8_t>(to_upper(c));
        return table;
    }();

    char8_t letter = 0;

    static constexpr bool char_is_valid(char /*c*/) noexcept { return true; }
    constexpr Residue& assign_char(char c) noexcept {
        letter = upper[static_cast<unsigned char>(c)];
        return *this;
    }
    [[nodiscard]] constexpr char to_char() const noexcept { return static_cast<char>(letter); }
};

/// Lets seqan3 write straight into room that is known to suffice.
template <class Value>
struct Sink {
    Value* next;

    void push_back(Value value) { *next++ = value; }
    [[nodiscard]] Value* begin() const { return next; }
    [[nodiscard]] Value* end() const { return next; }
};

struct MemoryBuffer final : std::streambuf {
    explicit MemoryBuffer(std::string_view text) {
        char* const begin = const_cast<char*>(text.data());
        setg(begin, begin, begin + text.size());
    }

    [[nodiscard]] std::string_view rest() const { return {gptr(), egptr()}; }

    // seqan3 calls this on a buffer that is not empty.
    int_type underflow() override {
        return gptr() < egptr() ? traits_type::to_int_type(*gptr()) : traits_type::eof();
    }
};

// seqan3::sequence_file_input would clear a megabyte for each chunk and copy each record once more.
struct Format : seqan3::format_fasta {
    using seqan3::format_fasta::read_sequence_record;
};

} // namespace

[[gnu::flatten]] bool parse_regular_fasta(std::string_view text, Proteins& out) {
    out.clear();
    if (!text.empty() && !text.ends_with('\n'))
        return false;
    MemoryBuffer buffer(text);
    std::istream stream(&buffer);
    const seqan3::sequence_file_input_options<Residue> options;
    std::streampos position;
    for (std::string_view rest = text; !rest.empty(); rest = buffer.rest()) {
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
