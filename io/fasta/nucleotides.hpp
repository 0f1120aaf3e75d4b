// Telling DNA and RNA from protein, whose alphabet contains theirs.
#pragma once

#include <string_view>

namespace thiolscan::io {

/// Fewer letters than this are never taken for nucleotides.
inline constexpr std::size_t nucleotide_evidence = 200;

/// True if nine in ten letters are A, C, G, T, U or N, and at least three different bases occur. The second
/// condition lets repeats such as poly-C or poly-GA pass as protein.
bool looks_like_nucleotides(std::string_view letters);

} // namespace thiolscan::io
