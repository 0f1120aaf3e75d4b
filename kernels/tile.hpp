// The two forms in which decision kernels take the features of a batch of sites.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace thiolscan::kernels {

/// Kernels score this many sites at a time, and a `Tile` is filled up to a multiple of it.
inline constexpr std::size_t sites_per_step = 4;

constexpr std::size_t round_up(std::size_t count, std::size_t multiple) {
    return (count + multiple - 1) / multiple * multiple;
}

/// Features as the encodings produce them: small integers, not yet scaled.
struct Tile {
    /// One occurrence of a sparse feature.
    struct Word {
        std::uint16_t column, site;
    };

    std::size_t sites = 0;
    std::size_t byte_stride = 0; ///< a multiple of 16
    std::vector<std::uint8_t> bytes;
    std::size_t real_stride = 0; ///< a multiple of 4
    std::vector<float> reals;
    std::vector<std::uint32_t> word_starts; ///< `sites + 1` offsets into `words`
    std::vector<Word> words;
    std::vector<std::uint32_t> word_norms; ///< the sum of the squared counts of each site's words

    [[nodiscard]] std::span<const Word> words_of(std::size_t site, std::size_t count = 1) const {
        return {words.data() + word_starts[site], words.data() + word_starts[site + count]};
    }
};

/// Scaled feature vectors with a dense and a sparse block, either of which may be empty.
struct Rows {
    struct Entry {
        std::uint32_t column; ///< within the sparse block; ascending along a row
        double value;

        [[nodiscard]] bool is_count() const { return value >= 0 && value == std::floor(value); }
        bool operator==(const Entry&) const = default;
    };

    std::size_t dense_width = 0;
    std::size_t sparse_width = 0;
    std::vector<double> dense;
    std::vector<std::size_t> starts{0};
    std::vector<Entry> entries;

    [[nodiscard]] std::size_t size() const { return starts.size() - 1; }
    [[nodiscard]] std::size_t width() const { return dense_width + sparse_width; }
    [[nodiscard]] std::span<const double> dense_of(std::size_t row) const {
        return {dense.data() + row * dense_width, dense_width};
    }
    [[nodiscard]] std::span<const Entry> sparse_of(std::size_t row) const {
        return {entries.data() + starts[row], entries.data() + starts[row + 1]};
    }

    /// Calls `visit(column, value)` for the dense values and the sparse entries, numbered across both.
    template <class Visit>
    void for_each(std::size_t row, Visit visit) const {
        std::size_t column = 0;
        for (const double value : dense_of(row))
            visit(column++, value);
        for (const Entry& entry : sparse_of(row))
            visit(dense_width + entry.column, entry.value);
    }

    [[nodiscard]] double squared_norm(std::size_t row) const;
    /// No rows, but the same columns.
    [[nodiscard]] Rows like() const;
    [[nodiscard]] Rows pick(std::span<const std::size_t> rows) const;
    /// Appends a row given as `width()` values.
    void append(std::span<const double> values);
    void append(const Rows& other, std::size_t row);

    bool operator==(const Rows&) const = default;
};

} // namespace thiolscan::kernels
