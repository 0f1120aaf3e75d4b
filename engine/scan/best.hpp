// The best N of a stream of sites, offered from many threads, in memory for 2N.
#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <limits>
#include <mutex>
#include <string>
#include <tuple>
#include <vector>

namespace thiolscan {

/// Of equal scores, the one that is earlier in the input wins.
struct Rank {
    double score;
    std::size_t batch;
    std::size_t offset;

    bool operator<(const Rank& other) const {
        return std::tie(other.score, batch, offset) < std::tie(score, other.batch, other.offset);
    }
};

template <class Value>
class Best {
public:
    struct Item {
        Rank rank;
        Value value;
    };

    explicit Best(std::size_t count) : count_(count) {}

    /// False if a site with this score is known not to be among the best.
    [[nodiscard]] bool wants(double score) const {
        return count_ > 0 && score >= floor_.load(std::memory_order_relaxed);
    }

    /// Takes the items and leaves `offered` empty.
    void offer(std::vector<Item>& offered) {
        const std::scoped_lock lock(mutex_);
        std::ranges::move(offered, std::back_inserter(items_));
        offered.clear();
        if (items_.size() / 2 >= count_)
            trim();
    }

    /// Best first.
    std::vector<Item> take() {
        trim();
        std::sort(items_.begin(), items_.end(), before);
        return std::move(items_);
    }

private:
    static constexpr auto before = [](const Item& a, const Item& b) { return a.rank < b.rank; };

    void trim() {
        if (items_.size() <= count_)
            return;
        const auto end = items_.begin() + static_cast<std::ptrdiff_t>(count_);
        std::nth_element(items_.begin(), end, items_.end(), before);
        floor_ = end->rank.score;
        items_.erase(end, items_.end());
    }

    std::size_t count_;
    std::atomic<double> floor_ = -std::numeric_limits<double>::infinity();
    std::mutex mutex_;
    std::vector<Item> items_;
};

/// Writes the best rows, best first, and returns their scores.
inline std::vector<double> write_ranked(Best<std::string>& best,
                                        const std::function<void(std::string_view)>& write) {
    std::vector<double> scores;
    std::string text;
    for (const auto& [rank, row] : best.take()) {
        scores.push_back(rank.score);
        if (text.append(row).size() > 1 << 20) {
            write(text);
            text.clear();
        }
    }
    write(text);
    return scores;
}

} // namespace thiolscan
