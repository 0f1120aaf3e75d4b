#include "io/fasta/ledger.hpp"

#include "io/fasta/cutter.hpp"
#include "io/fasta/nucleotides.hpp"
#include "io/fasta/parser.hpp"

namespace thiolscan::io {
namespace {

/// A flipped bit shows as an invalid character long before the checksum is reached. Returns the real cause
/// if reading the file once more, for about a second at most, finds one.
std::string hidden_damage(const std::string& path) {
    if (!regular_file_status(path))
        return {};
    Input input(path);
    Buffer piece;
    try {
        for (int mebibytes = 0; mebibytes < 400 && input.compressed() && input.read(piece, 1 << 20) > 0;
             ++mebibytes)
            piece.clear();
    } catch (const DamagedData& damage) {
        return damage.what();
    }
    return {};
}

} // namespace

std::string Ledger::place(const Chunk& chunk, std::uint64_t line) const {
    const Source& source = sources_[chunk.source];
    if (source.begin > 0)
        return fmt::format("{}: line {} of this shard's part", display_name(source.path), line);
    return fmt::format("{}:{}", display_name(source.path), line);
}

// Reads and primers are too short to be judged one by one, so the first few are judged together.
void Ledger::judge_short_records(const Chunk& chunk, const Proteins& proteins) {
    if (options_.assume_protein || sources_[chunk.source].begin > 0)
        return;
    for (std::size_t i = 0; i < proteins.size() && first_residues_.size() < nucleotide_evidence; ++i) {
        first_residues_ += proteins.sequence(i);
        if (looks_like_nucleotides(first_residues_))
            fail("{}: the sequences look like nucleotides, not proteins (--assume-protein overrides this)",
                 place(chunk, 1));
    }
}

void Ledger::accept(const Chunk& chunk, const Proteins& proteins) {
    if (chunk.first) {
        lines_ = 0;
        first_residues_.clear();
    }
    lines_ += chunk.dropped_lines;
    SourceCounts& counts = counts_[chunk.source];
    for (const Fault& fault : chunk.faults) {
        const std::string where = place(chunk, lines_ + fault.line);
        if (fault.spoils_file || !options_.skip_invalid) {
            const std::string damage = chunk.damage.empty() ? hidden_damage(sources_[chunk.source].path) : "";
            fail("{}: {}", where, damage.empty() ? fault.message : damage);
        }
        warn_(fmt::format("{}: skipped {}", where, fault.message));
        ++counts.skipped;
    }
    judge_short_records(chunk, proteins);
    lines_ += chunk.lines;
    counts.proteins += proteins.size();
    for (const Proteins::Record& record : proteins.records)
        counts.residues += record.length;
}

Proteins read_fasta(const std::string& path, const FastaOptions& options, const Warn& warn) {
    const std::vector<Source> sources{{path}};
    Cutter cutter(sources, options.chunk_size);
    Ledger ledger(sources, options, warn);
    Proteins all;
    Proteins part;
    for (Chunk chunk; cutter.next(chunk);) {
        parse_chunk(chunk, options, part);
        ledger.accept(chunk, part);
        for (std::size_t i = 0; i < part.size(); ++i)
            all.add(part.header(i), part.sequence(i));
    }
    return all;
}

} // namespace thiolscan::io
