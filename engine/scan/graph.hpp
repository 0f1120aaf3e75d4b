// The one path that FASTA takes through the program, whatever rows are made of it.
#pragma once

#include "engine/progress.hpp"
#include "io/fasta/ledger.hpp"

#include <atomic>

namespace thiolscan {

/// One chunk of the input on its way through the graph.
struct Batch {
    /// Rows are made in portions of about this many bytes, so that a huge protein needs no huge buffer.
    static constexpr std::size_t portion = 2 << 20;

    std::size_t index = 0;
    io::Chunk chunk;
    io::Proteins proteins;
    std::uint64_t records_before = 0; ///< in the same source, skipped ones included

    io::Buffer rows;
    std::size_t cursor = 0; ///< how far the row maker has come; starts at 0
    bool finished = false;

    [[nodiscard]] bool full() const { return rows.size() >= portion; }
};

/// The seconds that each node of the graph took, over all threads.
struct NodeTimes {
    std::atomic<double> read, parse, check, score, emit;
};

struct Pipeline {
    std::vector<io::Source> sources;
    io::FastaOptions reading;
    io::Warn warn;
    Progress* progress = nullptr; ///< advanced by stored bytes
    NodeTimes* times = nullptr;
};

/// Adds to `rows` until the batch is done, and returns true, or until it is `full()`. Runs in parallel.
using MakeRows = std::function<bool(Batch&)>;
using WriteText = std::function<void(std::string_view)>;

/// `write` gets the batches in input order, once for each portion. Returns the counts of each source.
std::vector<io::SourceCounts> run_graph(const Pipeline& pipeline, const MakeRows& make_rows,
                                        const std::function<void(const Batch&)>& write);

/// The same for a table. The header waits for the first rows, so that an input that is refused outright
/// leaves no output.
std::vector<io::SourceCounts> run_graph(const Pipeline& pipeline, std::string_view header,
                                        const MakeRows& make_rows, const WriteText& write);

} // namespace thiolscan
