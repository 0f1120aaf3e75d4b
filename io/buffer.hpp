// A growing byte buffer that, unlike std::string, does not clear the room that it adds.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

namespace thiolscan::io {

/// Moving a buffer leaves its bytes where they are.
class Buffer {
public:
    using value_type = char;

    Buffer() = default;
    Buffer(Buffer&& other) noexcept { *this = std::move(other); }
    Buffer& operator=(Buffer&& other) noexcept {
        std::swap(bytes_, other.bytes_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
        return *this;
    }
    ~Buffer() = default;

    [[nodiscard]] char* data() { return bytes_.get(); }
    [[nodiscard]] const char* data() const { return bytes_.get(); }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t capacity() const { return capacity_; }
    [[nodiscard]] std::string_view view() const { return {data(), size_}; }

    void clear() { size_ = 0; }
    void resize(std::size_t size) {
        if (size > capacity_)
            grow(size);
        size_ = size;
    }

    /// Adds `count` bytes for the caller to fill. `end_at` gives back those that were not needed.
    std::span<char> extend(std::size_t count) {
        resize(size_ + count);
        return {data() + size_ - count, count};
    }
    void end_at(const char* end) { size_ = static_cast<std::size_t>(end - data()); }

    void push_back(char c) { extend(1)[0] = c; }
    void add(std::string_view text) { std::ranges::copy(text, extend(text.size()).data()); }
    template <class... Args>
    void print(fmt::format_string<Args...> format, Args&&... args) {
        fmt::format_to(std::back_inserter(*this), format, std::forward<Args>(args)...);
    }

private:
    struct Free {
        void operator()(char* bytes) const { std::free(bytes); }
    };

    // realloc moves a large block by remapping it, so a huge record is never in memory twice.
    void grow(std::size_t least) {
        const std::size_t capacity = std::max(least, capacity_ + capacity_ / 2);
        char* const old = bytes_.release();
        char* const moved = static_cast<char*>(std::realloc(old, capacity));
        bytes_.reset(moved != nullptr ? moved : old);
        if (moved == nullptr)
            throw std::bad_alloc();
        capacity_ = capacity;
    }

    std::unique_ptr<char, Free> bytes_;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

} // namespace thiolscan::io
