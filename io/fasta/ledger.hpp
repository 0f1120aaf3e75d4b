// The part of reading FASTA that needs the chunks in order: line numbers, verdicts on whole files, and
// counts.
#pragma once

#include "io/fasta/chunk.hpp"
#include "io/fasta/proteins.hpp"
#include "io/fasta/source.hpp"

#include <functional>

namespace thiolscan::io {

using Warn = std::function<void(std::string_view)>;

struct SourceCounts {
    std::uint64_t proteins = 0;
    std::uint64_t residues = 0;
    std::uint64_t skipped = 0;

    void operator+=(const SourceCounts& other) {
        proteins += other.proteins;
        residues += other.residues;
        skipped += other.skipped;
    }
};

class Ledger {
public:
    Ledger(std::span<const Source> sources, const FastaOptions& options, Warn warn)
        : sources_(sources), options_(options), warn_(std::move(warn)), counts_(sources.size()) {}

    /// Fails on the chunk's first fault, or warns of those that may be skipped.
    void accept(const Chunk& chunk, const Proteins& proteins);

    /// By source.
    [[nodiscard]] const std::vector<SourceCounts>& counts() const { return counts_; }

private:
    [[nodiscard]] std::string place(const Chunk& chunk, std::uint64_t line) const;
    void judge_short_records(const Chunk& chunk, const Proteins& proteins);

    std::span<const Source> sources_;
    FastaOptions options_;
    Warn warn_;
    std::vector<SourceCounts> counts_;
    std::uint64_t lines_ = 0;
    std::string first_residues_;
};

/// All proteins of a file that is small enough to keep, such as a training set.
Proteins read_fasta(const std::string& path, const FastaOptions& options, const Warn& warn);

} // namespace thiolscan::io
