// The features of a model: its encodings, which of their features it keeps, and how they are scaled.
// Training, evaluation and scanning all encode sites through this class.
#pragma once

#include "engine/encoding/encoding.hpp"
#include "kernels/byte_rbf.hpp"

namespace thiolscan {

using kernels::Rows;

/// Sites are encoded and scored this many at a time, which keeps their features in the first two caches.
inline constexpr std::size_t tile_size = 256;

struct FeatureBlock {
    const Encoding* encoding = nullptr;
    std::vector<std::uint32_t> kept;     ///< ascending
    std::vector<double> offsets, scales; ///< for each kept feature of a dense encoding
    std::vector<double> learned;

    /// All features, unscaled.
    static FeatureBlock raw(const Encoding& encoding, std::size_t window);

    bool operator==(const FeatureBlock&) const = default;
};

/// One thread's scratch space for one feature space and the sites of one `io::Proteins`.
struct Workspace {
    kernels::Tile tile;
    std::vector<ProteinMemo> memos; ///< by block
};

/// Columns are numbered through the dense blocks in order, and then through the sparse ones.
class FeatureSpace {
public:
    FeatureSpace() = default;
    /// Fails if the blocks do not fit their encodings.
    FeatureSpace(std::size_t window, std::vector<FeatureBlock> blocks);

    /// Throws a `UsageError` for an encoding that needs labelled sites.
    static FeatureSpace raw(std::span<const Encoding* const> encodings, std::size_t window);

    /// Fills `workspace.tile`.
    void encode(std::span<const Site> sites, Workspace& workspace) const;
    [[nodiscard]] Rows scale(const kernels::Tile& tile) const {
        return expand(tile, columns_, sparse_width_);
    }
    [[nodiscard]] Rows rows(std::span<const Site> sites) const;
    [[nodiscard]] Rows no_rows() const {
        return {.dense_width = columns_.size(), .sparse_width = sparse_width_};
    }

    [[nodiscard]] std::size_t window() const { return window_; }
    [[nodiscard]] const std::vector<FeatureBlock>& blocks() const { return blocks_; }
    [[nodiscard]] std::span<const kernels::DenseColumn> columns() const { return columns_; }
    [[nodiscard]] std::span<const kernels::Pool> pools() const { return pools_; }
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    /// The most words that a site can have.
    [[nodiscard]] std::size_t most_words() const;

private:
    void lay_out(const FeatureBlock& block);

    std::size_t window_ = 0;
    std::vector<FeatureBlock> blocks_;
    std::vector<std::size_t> starts_; ///< of each block within a site's bytes or reals
    std::size_t byte_width_ = 0;
    std::size_t real_width_ = 0;
    std::size_t sparse_width_ = 0;
    std::vector<kernels::DenseColumn> columns_;
    std::vector<kernels::WordTable> tables_;
    std::vector<kernels::Pool> pools_;
    std::vector<std::string> names_;
};

} // namespace thiolscan
