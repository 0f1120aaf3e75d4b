#include "kernels/machine.hpp"

#include <algorithm>

namespace thiolscan::kernels {

std::vector<double> summed_vector(const Machine& machine) {
    std::vector<double> sum(machine.vectors.width());
    for (std::size_t i = 0; i < machine.vectors.size(); ++i)
        machine.vectors.for_each(
            i, [&](std::size_t column, double value) { sum[column] += machine.coefficients[i] * value; });
    return sum;
}

Rows expand(const Tile& tile, std::span<const DenseColumn> columns, std::size_t sparse_width) {
    Rows rows{.dense_width = columns.size(), .sparse_width = sparse_width};
    rows.dense.resize(tile.sites * columns.size());
    rows.entries.reserve(tile.word_starts[tile.sites]);
    double* dense = rows.dense.data();
    std::vector<std::uint16_t> words;
    for (std::size_t site = 0; site < tile.sites; ++site) {
        for (const DenseColumn& column : columns)
            *dense++ = column.scaled(tile, site);
        words.resize(tile.words_of(site).size());
        std::ranges::transform(tile.words_of(site), words.begin(), &Tile::Word::column);
        std::ranges::sort(words);
        for (std::size_t i = 0; i < words.size(); ++i) {
            if (i > 0 && words[i] == words[i - 1])
                ++rows.entries.back().value;
            else
                rows.entries.push_back({words[i], 1});
        }
        rows.starts.push_back(rows.entries.size());
    }
    return rows;
}

} // namespace thiolscan::kernels
