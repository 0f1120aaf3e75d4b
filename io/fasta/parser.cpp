#include "io/fasta/parser.hpp"

#include "io/error.hpp"
#include "io/fasta/nucleotides.hpp"
#include "io/fasta/seqan_parser.hpp"
#include "io/fasta/tidy.hpp"
#include "io/stream/text_file.hpp"
#include "io/text.hpp"

#include <optional>

namespace thiolscan::io {
namespace {

/// Empty if a CR stands alone. Counting in bytes lets the compiler vectorise the loop.
std::optional<std::uint64_t> count_lines(std::string_view text) {
    std::uint64_t lines = text.starts_with('\n') ? 1 : 0;
    std::uint8_t lone = 0;
    for (std::size_t start = 1; start < text.size(); start += 240) {
        std::uint8_t count = 0;
        for (std::size_t i = start; i < std::min(start + 240, text.size()); ++i) {
            const std::uint8_t feed = text[i] == '\n' ? 1 : 0;
            const std::uint8_t after_return = text[i - 1] == '\r' ? 1 : 0;
            count += feed;
            lone |= static_cast<std::uint8_t>(after_return & (feed ^ 1));
        }
        lines += count;
    }
    return lone == 0 ? std::optional(lines) : std::nullopt;
}

/// Only the first line with text counts, since later ones may be in another chunk. So may a header, unless
/// the file starts with it.
std::string_view foreign_start(std::string_view text) {
    const bool starts_with_header = text.starts_with('>');
    std::string_view line;
    while (line.empty() && !text.empty())
        line = trim(take_line(text));
    return foreign_format(line.starts_with('>') && !starts_with_header ? "" : line);
}

bool has_nucleotides(const Proteins& proteins) {
    for (std::size_t i = 0; i < proteins.size(); ++i)
        if (looks_like_nucleotides(proteins.sequence(i)))
            return true;
    return false;
}

} // namespace

void parse_chunk(Chunk& chunk, const FastaOptions& options, Proteins& out) {
    chunk.faults.clear();
    const std::optional<std::uint64_t> lines = count_lines(chunk.text.view());
    out.clear();
    if (const std::string_view format =
            chunk.first && chunk.damage.empty() ? foreign_start(chunk.text.view()) : "";
        !format.empty()) {
        chunk.faults.push_back({1, fmt::format("this is {}, not FASTA", format), true});
        return;
    }
    if (lines && !chunk.oversize && chunk.damage.empty() &&
        ((options.parse_only_starts && !chunk.first) ||
         (parse_regular_fasta(chunk.text.view(), out) &&
          (options.assume_protein || !has_nucleotides(out))))) {
        chunk.lines = *lines;
        return;
    }

    const TidyFasta tidied = tidy(chunk, options);
    if (!chunk.damage.empty()) {
        // Damage can garble the text well before a checksum reveals it, so nothing here is trusted.
        chunk.faults = {{std::max<std::uint64_t>(chunk.lines, 1), chunk.damage, true}};
        return out.clear();
    }
    if (!parse_regular_fasta(tidied.text.view(), out))
        fail("internal error: seqan3 refused tidied FASTA");
    for (std::size_t i = 0; i < out.size(); ++i)
        out.records[i].skipped_before = tidied.skipped_before[i];
}

} // namespace thiolscan::io
