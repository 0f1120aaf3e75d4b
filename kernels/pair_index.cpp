#include "kernels/pair_index.hpp"

#include <numeric>

namespace thiolscan::kernels {
namespace {

/// Adds a key once for each way in which the vector holds that pair.
void add_keys(std::span<const Rows::Entry> vector, std::vector<std::uint32_t>& keys) {
    for (const Rows::Entry& larger : vector) {
        const std::uint32_t row = PairIndex::triangle(larger.column + 1);
        const auto count = static_cast<std::uint32_t>(larger.value);
        for (std::uint32_t way = 0; way < count * (count - 1) / 2; ++way)
            keys.push_back(row);
        for (const Rows::Entry& smaller : std::span(vector.data(), &larger + 1))
            for (auto ways = count * static_cast<std::uint32_t>(smaller.value); ways > 0; --ways)
                keys.push_back(row + smaller.column + 1);
    }
}

} // namespace

PairIndex::PairIndex(const Rows& vectors, std::size_t first, std::size_t count)
    : held(triangle(vectors.sparse_width + 1) / 64 + 1), before(held.size()) {
    std::vector<std::uint32_t> keys;
    keys.reserve(count * triangle(vectors.entries.size() / vectors.size() + 2));
    std::vector<std::size_t> ends;
    for (std::size_t vector = first; vector < first + count; ++vector) {
        add_keys(vectors.sparse_of(vector), keys);
        ends.push_back(keys.size());
    }

    for (const std::uint32_t key : keys)
        held[key / 64] |= bit_of(key);
    std::uint32_t lists = 0;
    for (std::size_t i = 0; i < held.size(); ++i) {
        before[i] = lists;
        lists += static_cast<std::uint32_t>(std::popcount(held[i]));
    }

    starts.resize(lists + 1);
    for (std::uint32_t& key : keys)
        key = list_of(key);
    for (const std::uint32_t list : keys)
        ++starts[list];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    postings.resize(keys.size() + overrun);
    for (std::size_t vector = 0, i = 0; vector < count; ++vector)
        for (; i < ends[vector]; ++i)
            postings[--starts[keys[i]]] = static_cast<std::uint16_t>(vector);
}

} // namespace thiolscan::kernels
