#include "io/fasta/tidy.hpp"

#include "io/fasta/nucleotides.hpp"
#include "io/text.hpp"

#include <array>

namespace thiolscan::io {
namespace {

enum Kind : std::uint8_t { kept = 1, gap = 2, dot = 4, invalid = 8 };

constexpr auto kinds = [] {
    std::array<std::uint8_t, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        const auto c = static_cast<char>(byte);
        table[byte] = is_letter(c) || c == '*' ? kept : is_blank(c) || is_digit(c) ? 0 : invalid;
    }
    table['-'] = gap;
    table['.'] = dot | kept;
    return table;
}();

unsigned kind_of(char c) {
    return kinds[static_cast<unsigned char>(c)];
}

std::string describe_invalid(std::string_view line) {
    const auto column = static_cast<std::size_t>(std::ranges::find(line, invalid, kind_of) - line.begin());
    const char c = line[column];
    const std::string character = c > ' ' && c <= '~'
                                      ? fmt::format("'{}'", c)
                                      : fmt::format("(byte 0x{:02X})", static_cast<unsigned char>(c));
    return fmt::format("invalid character {} in column {} of a sequence line{}", character, column + 1,
                       c == '>' ? " (were files joined without a line end between them?)" : "");
}

class Tidier {
public:
    Tidier(Chunk& chunk, const FastaOptions& options) : chunk_(chunk), options_(options) {}

    TidyFasta run() && {
        for (std::string_view text = chunk_.text.view(); !text.empty();) {
            const std::string_view line = take_line(text);
            const std::string_view content = trim(line);
            ++chunk_.lines;
            if (content.starts_with('>'))
                start_record(content.substr(1));
            else if (content.empty() || content.front() == ';' || content.front() == '#' || rejected_)
                continue;
            else if (header_line_ == 0)
                reject_preamble(content);
            else
                add_residues(line);
        }
        if (chunk_.oversize && !rejected_)
            reject(std::max<std::uint64_t>(header_line_, 1),
                   fmt::format("over the limit of {} MiB for one record", largest_record >> 20));
        if (chunk_.oversize && !chunk_.text.view().ends_with('\n'))
            --chunk_.lines; // that line is counted where it ends
        end_record();
        if (header_line_ == 0 && rejected_ && (chunk_.last || chunk_.oversize))
            chunk_.faults.back().spoils_file = true;
        return std::move(out_);
    }

private:
    void start_record(std::string_view header) {
        end_record();
        id_ = first_word(trim(header));
        header_line_ = chunk_.lines;
        record_start_ = out_.text.size();
        out_.text.push_back('>');
        out_.text.add(header);
        out_.text.push_back('\n');
        sequence_start_ = out_.text.size();
        seen_ = 0;
        rejected_ = false;
    }

    void add_residues(std::string_view line) {
        char* next = out_.text.extend(line.size()).data();
        unsigned seen = seen_;
        for (const char c : line) {
            *next = c;
            next += kind_of(c) & kept;
            seen |= kind_of(c);
        }
        out_.text.end_at(next);
        seen_ = seen;
        if ((seen & invalid) != 0)
            reject(chunk_.lines, describe_invalid(line));
        else if ((seen & gap) != 0 && (seen & dot) != 0)
            reject(chunk_.lines, "has both '-' and '.', so it is ambiguous whether '.' is a gap or a stop");
    }

    void end_record() {
        if (header_line_ == 0)
            return;
        const std::string_view sequence = out_.text.view().substr(sequence_start_);
        if (!rejected_ && !options_.assume_protein &&
            looks_like_nucleotides(sequence.substr(0, sequence.find_last_not_of("*.") + 1)))
            reject(header_line_, "looks like nucleotides, not a protein (--assume-protein overrides this)");
        if (rejected_) {
            out_.text.resize(record_start_);
            ++skipped_;
        } else {
            out_.text.push_back('\n');
            out_.skipped_before.push_back(skipped_);
        }
    }

    void reject(std::uint64_t line, std::string_view cause) {
        chunk_.faults.push_back({line, fmt::format("record '{}': {}", excerpt(id_), cause)});
        rejected_ = true;
    }

    void reject_preamble(std::string_view content) {
        const bool fastq = content.starts_with('@');
        chunk_.faults.push_back(
            {chunk_.lines,
             fastq ? "this is FASTQ, not protein FASTA"
                   : fmt::format("text before the first FASTA header ('>'): {}", excerpt(content)),
             fastq});
        rejected_ = true;
    }

    Chunk& chunk_;
    const FastaOptions& options_;
    TidyFasta out_;
    std::string_view id_;
    std::uint64_t header_line_ = 0;
    std::size_t record_start_ = 0;
    std::size_t sequence_start_ = 0;
    std::uint32_t skipped_ = 0;
    unsigned seen_ = 0;
    bool rejected_ = false;
};

} // namespace

TidyFasta tidy(Chunk& chunk, const FastaOptions& options) {
    chunk.lines = 0;
    return Tidier(chunk, options).run();
}

} // namespace thiolscan::io
