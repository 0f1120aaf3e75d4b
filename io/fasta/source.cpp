#include "io/fasta/source.hpp"

namespace thiolscan::io {
namespace {

constexpr std::size_t piece_size = 32 << 10;

/// The first `>` that follows a line end, where `previous` is the byte before `text`.
std::size_t find_header(char previous, std::string_view text) {
    std::size_t mark = text.find('>');
    for (; mark != std::string_view::npos; mark = text.find('>', mark + 1))
        if (const char before = mark == 0 ? previous : text[mark - 1]; before == '\n' || before == '\r')
            break;
    return mark;
}

} // namespace

SourceReader::SourceReader(const Source& source, bool parallel)
    : source_(source), parallel_(parallel), stage_(source.begin > 0 ? Stage::before : Stage::inside) {}

bool SourceReader::read_inside(Buffer& out, std::size_t count) {
    const std::size_t added =
        input_->read(out, source_.decoded ? std::min<std::uint64_t>(count, source_.end - decoded_) : count);
    decoded_ += added;
    if (added == count)
        return true;
    input_->limit_to(Input::no_limit);
    stage_ = source_.end == Input::no_limit ? Stage::done : Stage::beyond;
    return false;
}

void SourceReader::find_first_record(Buffer& out) {
    Buffer piece;
    bool more = true;
    for (; more && source_.decoded && decoded_ < source_.begin; piece.clear())
        more = read_inside(piece, std::min<std::uint64_t>(8 * piece_size, source_.begin - decoded_));
    stage_ = Stage::inside;
    char previous = 0;
    for (; more; piece.clear()) {
        more = read_inside(piece, piece_size);
        if (!more)
            input_->read(piece, 1); // the stretch may end between a line end and its `>`
        if (const std::size_t mark = find_header(previous, piece.view()); mark != std::string_view::npos) {
            previous_ = more ? '\0' : piece.view().back();
            return out.add(piece.view().substr(mark));
        }
        previous = more ? piece.view().back() : '\0';
    }
    stage_ = Stage::done;
}

void SourceReader::finish_last_record(Buffer& out) {
    const std::size_t start = out.size();
    const bool more = input_->read(out, piece_size) == piece_size;
    if (const std::size_t mark = find_header(previous_, out.view().substr(start));
        mark != std::string_view::npos) {
        out.resize(start + mark);
        stage_ = Stage::done;
    } else if (more) {
        previous_ = out.view().back();
    } else {
        stage_ = Stage::done;
    }
}

bool SourceReader::read(Buffer& out, std::size_t count) {
    if (!input_) {
        input_.emplace(source_.path, source_.decoded ? 0 : source_.begin, parallel_);
        if (!source_.decoded)
            input_->limit_to(source_.end);
    }
    if (stage_ == Stage::before)
        find_first_record(out);
    else if (stage_ == Stage::inside)
        read_inside(out, count);
    else if (stage_ == Stage::beyond)
        finish_last_record(out);
    return stage_ != Stage::done;
}

} // namespace thiolscan::io
