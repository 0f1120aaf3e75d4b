#include "io/fasta/cutter.hpp"

#include "io/text.hpp"

#include <cstring>

namespace thiolscan::io {
namespace {

constexpr std::size_t none = std::string_view::npos;

/// Where the line of the `>` at `mark` starts, if a line ends before it and only blanks or a byte order mark
/// stand between.
std::size_t header_line_start(std::string_view text, std::size_t mark) {
    std::string_view before = text.substr(0, mark);
    before = before.substr(0, before.find_last_not_of(" \t\v\f") + 1);
    if (before.ends_with(byte_order_mark))
        before.remove_suffix(byte_order_mark.size());
    return before.ends_with('\n') || before.ends_with('\r') ? before.size() : none;
}

std::size_t second_record(std::string_view text) {
    for (std::size_t mark = text.find('>'); mark != none; mark = text.find('>', mark + 1))
        if (const std::size_t start = header_line_start(text, mark); start != none)
            return start;
    return none;
}

/// Looks only at the `>` from `from` on.
std::size_t last_record(std::string_view text, std::size_t from) {
    for (std::size_t end = text.size(); end > from;) {
        const void* const mark = ::memrchr(text.data() + from, '>', end - from);
        if (mark == nullptr)
            break;
        end = static_cast<std::size_t>(static_cast<const char*>(mark) - text.data());
        if (const std::size_t start = header_line_start(text, end); start != none)
            return start;
    }
    return none;
}

} // namespace

// Drops one read's worth at a time, so that a failed run can stop even if the record never ends.
bool Cutter::drop_oversize_record(Chunk& chunk) {
    Buffer& text = chunk.text;
    const bool more = readers_.read(text, chunk_size_);
    const std::size_t next = second_record(text.view());
    dropping_ = more && next == none;
    // The last bytes stay, since they may be the line end before a header.
    const std::size_t dropped =
        std::min(next, text.size() - std::min<std::size_t>(text.size(), dropping_ ? 16 : 0));
    chunk.dropped_lines =
        static_cast<std::uint64_t>(std::ranges::count(text.view().substr(0, dropped), '\n'));
    carry_.add(text.view().substr(dropped));
    text.clear();
    return more;
}

void Cutter::cut(Chunk& chunk) {
    if (dropping_) {
        chunk.last = !drop_oversize_record(chunk) && carry_.size() == 0;
        return;
    }
    Buffer& text = chunk.text;
    bool more = true;
    std::size_t end = none;
    for (std::size_t searched = 0; more && end == none && text.size() <= largest_record;
         searched = text.size()) {
        more = readers_.read(text, chunk_size_);
        end = last_record(text.view(), searched);
    }
    if (!more)
        end = text.size();
    if (text.size() > largest_record) {
        // Only the first record can be that long; the others arrived in the last read.
        const std::size_t first_end = std::min(second_record(text.view()), text.size());
        chunk.oversize = first_end > largest_record;
        if (chunk.oversize) {
            dropping_ = more && first_end == text.size();
            end = first_end - (dropping_ ? 1 : 0);
        }
    }
    carry_.add(text.view().substr(end));
    text.resize(end);
    chunk.last = !more && carry_.size() == 0;
    if (chunk.last && end > 0 && !text.view().ends_with('\n'))
        text.push_back('\n');
}

// Small files are decoded beside each other, and a large one beside itself where its format allows.
void Cutter::queue_sources() {
    while (source_ + readers_.size() < sources_.size() &&
           (readers_.size() == 0 || readers_.size() < read_ahead_depth())) {
        const Source& source = sources_[source_ + readers_.size()];
        const bool small =
            sources_.size() > 1 && source.status && source.status->size <= decltype(readers_)::budget;
        readers_.add(small, source, !small);
    }
}

bool Cutter::next(Chunk& chunk) {
    if (done())
        return false;
    chunk = {.text = std::move(chunk.text), .source = source_, .first = !std::exchange(started_, true)};
    chunk.text.clear();
    chunk.text.add(carry_.view());
    carry_.clear();
    queue_sources();
    try {
        cut(chunk);
    } catch (const DamagedData& damage) {
        chunk.damage = damage.what();
        source_ = sources_.size();
    }
    chunk.stored_bytes = finished_bytes_ + readers_.front().progress();
    if (chunk.last) {
        finished_bytes_ = chunk.stored_bytes;
        readers_.pop();
        started_ = false;
        ++source_;
    }
    return true;
}

} // namespace thiolscan::io
