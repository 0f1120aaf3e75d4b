#include "engine/encoding/feature_space.hpp"

#include "io/error.hpp"

#include <numeric>

namespace thiolscan {
namespace {

using kernels::round_up;

bool is_dense(const FeatureBlock& block) {
    return block.encoding->words == nullptr;
}

bool fits(const FeatureBlock& block, std::size_t dimension, std::size_t window) {
    const std::size_t scaled = is_dense(block) ? block.kept.size() : 0;
    const std::size_t learned =
        block.encoding->learn != nullptr ? block.encoding->learn({}, window).size() : 0;
    return std::ranges::adjacent_find(block.kept, std::greater_equal{}) == block.kept.end() &&
           (block.kept.empty() || block.kept.back() < dimension) && block.offsets.size() == scaled &&
           block.scales.size() == scaled && block.learned.size() == learned;
}

} // namespace

FeatureBlock FeatureBlock::raw(const Encoding& encoding, std::size_t window) {
    FeatureBlock block{.encoding = &encoding,
                       .kept = std::vector<std::uint32_t>(encoding.features(window).size())};
    std::iota(block.kept.begin(), block.kept.end(), 0);
    if (is_dense(block)) {
        block.offsets.assign(block.kept.size(), 0);
        block.scales.assign(block.kept.size(), 1);
    }
    return block;
}

FeatureSpace::FeatureSpace(std::size_t window, std::vector<FeatureBlock> blocks)
    : window_(window), blocks_(std::move(blocks)) {
    check_window(window);
    std::ranges::stable_partition(blocks_, is_dense);
    for (const FeatureBlock& block : blocks_) {
        if (std::ranges::count(blocks_, block.encoding, &FeatureBlock::encoding) > 1)
            fail("the encoding {} is listed twice", block.encoding->name);
        lay_out(block);
    }
}

void FeatureSpace::lay_out(const FeatureBlock& block) {
    const Encoding& encoding = *block.encoding;
    const std::vector<Feature> features = encoding.features(window_);
    if (!fits(block, features.size(), window_))
        fail("the stored features do not fit the encoding {}", encoding.name);

    const std::size_t first_pool = pools_.size();
    for (const std::uint32_t kept : block.kept) {
        const Feature& feature = features[kept];
        pools_.resize(std::max(pools_.size(), first_pool + feature.pool + 1));
        pools_[first_pool + feature.pool].columns.push_back(names_.size());
        pools_[first_pool + feature.pool].limit = feature.limit;
        names_.push_back(std::string(encoding.name) + ':' + feature.name);
    }

    const bool real = encoding.reals != nullptr;
    std::size_t& width = real ? real_width_ : byte_width_;
    starts_.push_back(width);
    if (is_dense(block)) {
        for (std::size_t i = 0; i < block.kept.size(); ++i)
            columns_.push_back({real, width + block.kept[i], block.offsets[i], block.scales[i]});
        width += features.size();
        return;
    }
    std::vector<std::uint16_t> column_of(features.size(), kernels::WordTable::unused);
    for (const std::uint32_t kept : block.kept)
        column_of[kept] = static_cast<std::uint16_t>(sparse_width_++);
    for (std::uint16_t& column : tables_.emplace_back(encoding.words(window_)).columns)
        if (column != kernels::WordTable::unused)
            column = column_of[column];
}

FeatureSpace FeatureSpace::raw(std::span<const Encoding* const> encodings, std::size_t window) {
    std::vector<FeatureBlock> blocks;
    for (const Encoding* encoding : encodings) {
        if (encoding->learn != nullptr)
            fail<UsageError>(
                "{} is learned from labelled sites: train a model with it, and name that with -m",
                encoding->name);
        blocks.push_back(FeatureBlock::raw(*encoding, window));
    }
    return {window, std::move(blocks)};
}

std::size_t FeatureSpace::most_words() const {
    std::size_t words = 0;
    for (const kernels::WordTable& table : tables_)
        words += window_ - table.length + 1;
    return words;
}

void FeatureSpace::encode(std::span<const Site> sites, Workspace& workspace) const {
    kernels::Tile& tile = workspace.tile;
    workspace.memos.resize(blocks_.size());
    const std::size_t rows = round_up(sites.size(), kernels::sites_per_step);
    tile.sites = sites.size();
    tile.byte_stride = round_up(byte_width_, 16);
    tile.real_stride = round_up(real_width_, 4);
    tile.bytes.assign(rows * tile.byte_stride, 0);
    tile.reals.assign(rows * tile.real_stride, 0);
    for (std::size_t i = 0; i < blocks_.size(); ++i) {
        const Encoding& encoding = *blocks_[i].encoding;
        const EncodeJob job{sites, window_, blocks_[i].learned, workspace.memos[i]};
        if (encoding.bytes != nullptr)
            encoding.bytes(job, tile.bytes.data() + starts_[i], tile.byte_stride);
        else if (encoding.reals != nullptr)
            encoding.reals(job, tile.reals.data() + starts_[i], tile.real_stride);
    }
    kernels::collect_words(sites, window_, tables_, sparse_width_, tile);
}

Rows FeatureSpace::rows(std::span<const Site> sites) const {
    Rows all = no_rows();
    all.dense.reserve(sites.size() * all.dense_width);
    Workspace workspace;
    for (std::size_t first = 0; first < sites.size(); first += tile_size) {
        encode(sites.subspan(first, std::min(tile_size, sites.size() - first)), workspace);
        const Rows part = scale(workspace.tile);
        for (std::size_t row = 0; row < part.size(); ++row)
            all.append(part, row);
    }
    return all;
}

} // namespace thiolscan
