// Writing one row into room that was set aside for it, without a check for each piece.
#pragma once

#include "io/buffer.hpp"
#include "io/score_text.hpp"

#include <concepts>
#include <cstring>

namespace thiolscan::io {

class Line {
public:
    /// Room for a number and the punctuation around it.
    static constexpr std::size_t number_room = longest_score + 32;

    Line(Buffer& out, std::size_t room) : out_(out), next_(out.extend(room).data()) {}
    Line(Line&&) = delete;
    ~Line() { out_.end_at(next_); }

    Line& operator<<(std::string_view text) {
        std::memcpy(next_, text.data(), text.size());
        next_ += text.size();
        return *this;
    }
    Line& operator<<(char c) {
        *next_++ = c;
        return *this;
    }
    template <std::unsigned_integral Number>
    Line& operator<<(Number number) {
        next_ = std::to_chars(next_, next_ + 20, number).ptr;
        return *this;
    }
    Line& operator<<(double score) {
        next_ = write_score(next_, score);
        return *this;
    }

private:
    Buffer& out_;
    char* next_;
};

} // namespace thiolscan::io
