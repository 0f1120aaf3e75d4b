#include "engine/train/selection.hpp"

#include "kernels/tiled.hpp"

#include <cmath>
#include <limits>

namespace thiolscan {
namespace {

struct Moments {
    double count = 0;
    double sum = 0;
    double squares = 0;

    void add(double value) {
        sum += value;
        squares += value * value;
    }
    [[nodiscard]] double mean() const { return sum / count; }
    /// The sum of squared deviations from the mean.
    [[nodiscard]] double scatter() const { return std::max(0.0, squares - sum * mean()); }
};

struct Column {
    Moments negative, positive;
    double lowest = std::numeric_limits<double>::max();
    double highest = std::numeric_limits<double>::lowest();

    [[nodiscard]] Moments both() const {
        return {negative.count + positive.count, negative.sum + positive.sum,
                negative.squares + positive.squares};
    }

    /// |t| with pooled variance, but for a factor that all columns share.
    [[nodiscard]] double strength() const {
        return std::abs(positive.mean() - negative.mean()) /
               std::sqrt(positive.scatter() + negative.scatter() + 1e-12);
    }
};

std::vector<Column> summarise(const Examples& examples, const FeatureSpace& raw) {
    const auto positives = static_cast<double>(count_positives(examples));
    std::vector<Column> columns(raw.names().size(),
                                {{static_cast<double>(examples.size()) - positives}, {positives}});
    const std::vector<Site> sites = sites_of(examples);
    constexpr std::size_t step = 16 * tile_size;
    for (std::size_t first = 0; first < sites.size(); first += step) {
        const Rows rows = raw.rows(std::span(sites).subspan(first, std::min(step, sites.size() - first)));
        for (std::size_t row = 0; row < rows.size(); ++row) {
            rows.for_each(row, [&](std::size_t index, double value) {
                Column& column = columns[index];
                (examples[first + row].label ? column.positive : column.negative).add(value);
                column.lowest = std::min(column.lowest, value);
                column.highest = std::max(column.highest, value);
            });
        }
    }
    return columns;
}

std::vector<bool> choose(const FeatureSpace& raw, std::span<const Column> columns, std::size_t select) {
    std::vector<std::size_t> candidates;
    std::size_t index = 0;
    for (const FeatureBlock& block : raw.blocks())
        for (const std::size_t end = index + block.kept.size(); index < end; ++index)
            if (block.encoding->in_paper)
                candidates.push_back(index);
    std::ranges::stable_sort(candidates, std::greater{},
                             [&](std::size_t i) { return columns[i].strength(); });
    std::vector<bool> kept(columns.size(), true);
    for (std::size_t rank = select; select > 0 && rank < candidates.size(); ++rank)
        kept[candidates[rank]] = false;
    return kept;
}

/// Offset and scale.
std::pair<double, double> scaling_of(const Column& column, Scaling scaling, double weight) {
    if (scaling == Scaling::none)
        return {0, 1};
    if (column.highest == column.lowest)
        return {column.lowest, scaling == Scaling::min_max ? 1 : weight / 16};
    if (scaling == Scaling::min_max)
        return {column.lowest, 1 / (column.highest - column.lowest)};
    // The floor keeps a nearly constant count from becoming the one feature that matters.
    const Moments both = column.both();
    return {both.mean(), weight / std::max(std::sqrt(both.scatter() / both.count), 0.25)};
}

} // namespace

FeatureSpace learn_features(const Examples& examples, std::span<const Encoding* const> encodings,
                            std::size_t window, std::size_t select, bool stepped) {
    std::vector<FeatureBlock> blocks;
    bool needs_statistics = select > 0;
    for (const Encoding* encoding : encodings) {
        blocks.push_back(FeatureBlock::raw(*encoding, window));
        if (encoding->learn != nullptr)
            blocks.back().learned = encoding->learn(examples, window);
        needs_statistics = needs_statistics || encoding->scaling != Scaling::none;
    }
    FeatureSpace raw(window, std::move(blocks));
    if (!needs_statistics)
        return raw;

    const std::vector<Column> columns = summarise(examples, raw);
    const std::vector<bool> kept = choose(raw, columns, select);
    std::vector<FeatureBlock> chosen;
    std::size_t index = 0;
    for (const FeatureBlock& all : raw.blocks()) {
        FeatureBlock& block =
            chosen.emplace_back(FeatureBlock{.encoding = all.encoding, .learned = all.learned});
        const std::vector<Feature> features = all.encoding->features(window);
        for (std::uint32_t i = 0; i < features.size(); ++i, ++index) {
            if (!kept[index])
                continue;
            block.kept.push_back(i);
            if (all.encoding->words == nullptr) {
                const auto [offset, scale] =
                    scaling_of(columns[index], all.encoding->scaling, features[i].weight);
                block.offsets.push_back(offset);
                constexpr double steps = kernels::scale_steps;
                block.scales.push_back(
                    stepped && all.encoding->bytes != nullptr ? std::ceil(scale * steps) / steps : scale);
            }
        }
    }
    return {window, std::move(chosen)};
}

double total_variance(const Rows& rows) {
    std::vector<Moments> columns(rows.width(), {.count = static_cast<double>(rows.size())});
    for (std::size_t row = 0; row < rows.size(); ++row)
        rows.for_each(row, [&](std::size_t column, double value) { columns[column].add(value); });
    double total = 0;
    for (const Moments& column : columns)
        total += column.scatter() / column.count;
    return total;
}

} // namespace thiolscan
