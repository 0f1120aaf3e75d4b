// The best N rows of a result, with their text in one buffer.
#pragma once

#include "engine/scan/best.hpp"
#include "engine/scan/graph.hpp"

namespace thiolscan {

class BestRows {
public:
    struct Place {
        std::size_t start, size;
    };
    using Item = Best<Place>::Item;

    explicit BestRows(std::size_t count) : best_(count) {}

    [[nodiscard]] bool wants(double score) const { return best_.wants(score); }

    /// Takes the items, whose places ascend in `text`, and leaves `offered` empty. Safe from many threads.
    void offer(std::vector<Item>& offered, std::string_view text);

    /// Writes the best rows, best first, and returns their scores.
    std::vector<double> write(const WriteText& write) &&;

private:
    Best<Place> best_;
    io::Buffer text_;
    std::mutex mutex_;
};

} // namespace thiolscan
