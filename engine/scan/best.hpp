// The best N of a stream of sites, offered from many threads, in memory for 1.5 N.
#pragma once

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <limits>
#include <mutex>
#include <span>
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

    /// Takes the items and leaves `offered` empty. Whenever items are dropped, `trimmed` gets those that are
    /// left, in the order in which they came.
    void offer(std::vector<Item>& offered, const std::function<void(std::span<Item>)>& trimmed = {}) {
        const std::scoped_lock lock(mutex_);
        std::ranges::move(offered, std::back_inserter(items_));
        offered.clear();
        if (items_.size() - items_.size() / 3 > count_) {
            trim();
            if (trimmed)
                trimmed(items_);
        }
    }

    /// Best first.
    std::vector<Item> take() {
        if (items_.size() > count_)
            trim();
        tbb::parallel_sort(items_, [](const Item& a, const Item& b) { return a.rank < b.rank; });
        return std::move(items_);
    }

private:
    void trim() {
        std::vector<Rank> ranks(items_.size());
        std::ranges::transform(items_, ranks.begin(), &Item::rank);
        const auto first_out = ranks.begin() + static_cast<std::ptrdiff_t>(count_);
        std::nth_element(ranks.begin(), first_out, ranks.end());
        floor_ = first_out->score;
        std::erase_if(items_, [&](const Item& item) { return !(item.rank < *first_out); });
    }

    std::size_t count_;
    std::atomic<double> floor_ = -std::numeric_limits<double>::infinity();
    std::mutex mutex_;
    std::vector<Item> items_;
};

} // namespace thiolscan
