#include "engine/scan/best_rows.hpp"

#include <cstring>

namespace thiolscan {

void BestRows::offer(std::vector<Item>& offered, std::string_view text) {
    const std::scoped_lock lock(mutex_);
    for (Item& item : offered)
        item.value.start += text_.size();
    text_.add(text);
    best_.offer(offered, [&](std::span<Item> kept) {
        std::size_t end = 0;
        for (auto& [rank, place] : kept) {
            std::memmove(text_.data() + end, text_.data() + place.start, place.size);
            place.start = std::exchange(end, end + place.size);
        }
        text_.resize(end);
    });
}

std::vector<double> BestRows::write(const WriteText& write) && {
    std::vector<double> scores;
    io::Buffer rows;
    for (const auto& [rank, place] : best_.take()) {
        scores.push_back(rank.score);
        rows.add(text_.view().substr(place.start, place.size));
        if (rows.size() > 256 << 10) {
            write(rows.view());
            rows.clear();
        }
    }
    write(rows.view());
    return scores;
}

} // namespace thiolscan
