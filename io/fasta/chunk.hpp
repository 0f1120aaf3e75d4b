// A run of whole FASTA records on its way from the reader to the parser, and what was wrong with it.
#pragma once

#include "io/buffer.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace thiolscan::io {

inline constexpr std::size_t largest_record = std::size_t{64} << 20;

struct FastaOptions {
    bool assume_protein = false;
    bool skip_invalid = false;
    bool parse_only_starts = false; ///< for copying text: only enough is parsed to tell that it is FASTA
    std::size_t chunk_size = 256 << 10;
};

struct Fault {
    std::uint64_t line = 0; ///< within the chunk, from 1
    std::string message;
    bool spoils_file = false; ///< skipping one record would not help
};

struct Chunk {
    Buffer text;
    std::size_t source = 0; ///< which of the inputs
    bool first = false;     ///< of that input
    bool last = false;
    bool oversize = false;           ///< `text` is only the start of a record beyond the limit
    std::uint64_t dropped_lines = 0; ///< the rest of such a record, ahead of `text`
    std::string damage;              ///< why the input cannot be decompressed beyond `text`
    std::uint64_t stored_bytes = 0;  ///< read from all inputs so far

    // Set by the parser.
    std::uint64_t lines = 0;
    std::vector<Fault> faults;
};

} // namespace thiolscan::io
