// Parsing of regular FASTA text in memory, with seqan3.
#pragma once

#include "io/fasta/proteins.hpp"

namespace thiolscan::io {

/// Replaces the contents of `out`; lines end in LF or CRLF. Returns false, with `out` incomplete, unless
/// `text` starts with a header, ends with a line end, and has only letters, digits, blanks, `*` and `.` in
/// its sequence lines.
[[nodiscard]] bool parse_regular_fasta(std::string_view text, Proteins& out);

} // namespace thiolscan::io
