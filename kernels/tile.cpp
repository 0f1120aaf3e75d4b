#include "kernels/tile.hpp"

namespace thiolscan::kernels {

double Rows::squared_norm(std::size_t row) const {
    double sum = 0;
    for_each(row, [&](std::size_t, double value) { sum += value * value; });
    return sum;
}

Rows Rows::like() const {
    return {.dense_width = dense_width, .sparse_width = sparse_width};
}

Rows Rows::pick(std::span<const std::size_t> rows) const {
    Rows picked = like();
    picked.dense.reserve(rows.size() * dense_width);
    for (const std::size_t row : rows)
        picked.append(*this, row);
    return picked;
}

void Rows::append(const Rows& other, std::size_t row) {
    dense.insert(dense.end(), other.dense_of(row).begin(), other.dense_of(row).end());
    entries.insert(entries.end(), other.sparse_of(row).begin(), other.sparse_of(row).end());
    starts.push_back(entries.size());
}

void Rows::append(std::span<const double> values) {
    const auto dense_part = values.first(dense_width);
    dense.insert(dense.end(), dense_part.begin(), dense_part.end());
    for (std::uint32_t column = 0; column < sparse_width; ++column)
        if (const double value = values[dense_width + column]; value != 0)
            entries.push_back({column, value});
    starts.push_back(entries.size());
}

} // namespace thiolscan::kernels
