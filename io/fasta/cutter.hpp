// Cutting FASTA inputs, one after the other, into chunks of whole records.
#pragma once

#include "io/fasta/chunk.hpp"
#include "io/fasta/source.hpp"
#include "io/stream/read_ahead.hpp"

namespace thiolscan::io {

class Cutter {
public:
    /// `sources` must outlive the cutter.
    Cutter(std::span<const Source> sources, std::size_t chunk_size)
        : sources_(sources), chunk_size_(chunk_size) {}

    /// False after the last chunk, or after one with `damage`. Every source gives at least one chunk.
    bool next(Chunk& chunk);

    [[nodiscard]] bool done() const { return source_ == sources_.size(); }

private:
    void queue_sources();
    void cut(Chunk& chunk);
    bool drop_oversize_record(Chunk& chunk);

    std::span<const Source> sources_;
    std::size_t chunk_size_;
    std::size_t source_ = 0;
    ReadAhead<SourceReader> readers_; ///< of `source_` and those that follow
    bool started_ = false;            ///< `source_` has given a chunk
    std::uint64_t finished_bytes_ = 0;
    Buffer carry_;
    bool dropping_ = false;
};

} // namespace thiolscan::io
