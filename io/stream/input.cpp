#include "io/stream/input.hpp"

#include "io/text.hpp"

#include <fcntl.h>
#include <sys/stat.h>

namespace thiolscan::io {
namespace {

constexpr std::size_t read_size = 128 << 10;

} // namespace

std::string display_name(const std::string& path) {
    return path == "-" ? "standard input" : path;
}

Input::Input(const std::string& path, std::uint64_t offset)
    : name_(display_name(path)), file_(path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                   : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (file_.get() < 0)
        fail_on_file(name_, "open");
    stored_.resize(read_size);
    std::size_t size = 0;
    while (size < signature_size && !ended_)
        size += read_stored({stored_.data() + size, signature_size - size});
    pending_ = stored_.view().substr(0, size);
    decoder_ = decoder_for(pending_);
    if (offset > 0) {
        if (::lseek(file_.get(), static_cast<off_t>(offset), SEEK_SET) < 0)
            fail_on_file(name_, "seek");
        pending_ = {};
        offset_ = offset;
        ended_ = false;
    }
}

std::size_t Input::read_stored(std::span<char> out) {
    ssize_t count = 0;
    do
        count = ::read(file_.get(), out.data(), out.size());
    while (count < 0 && errno == EINTR);
    if (count < 0)
        fail_on_file(name_, "read");
    ended_ = count == 0;
    offset_ += static_cast<std::size_t>(count);
    return static_cast<std::size_t>(count);
}

void Input::fill(std::span<char>& out) {
    while (!out.empty()) {
        const std::uint64_t allowed = limit_ - std::min(limit_, offset());
        std::string_view in = pending_.substr(0, allowed);
        const std::size_t in_size = in.size();
        const std::size_t out_size = out.size();
        if (decoder_) {
            decoder_->decode(in, out);
        } else {
            const std::size_t copied = in.copy(out.data(), out.size());
            in.remove_prefix(copied);
            out = out.subspan(copied);
        }
        pending_.remove_prefix(in_size - in.size());
        if (in.size() != in_size || out.size() != out_size)
            continue;
        if (allowed == 0)
            return;
        if (!pending_.empty())
            fail<DamagedData>("the compressed data is corrupt");
        if (ended_) {
            if (decoder_)
                decoder_->finish();
            return;
        }
        if (decoder_)
            pending_ = stored_.view().substr(0, read_stored({stored_.data(), read_size}));
        else
            out = out.subspan(read_stored(out.first(std::min<std::uint64_t>(out.size(), allowed))));
    }
}

std::size_t Input::read(Buffer& out, std::size_t count) {
    std::span<char> room = out.extend(count);
    try {
        fill(room);
    } catch (const Error&) {
        out.end_at(room.data());
        throw;
    }
    out.end_at(room.data());
    return count - room.size();
}

std::optional<FileStatus> regular_file_status(const std::string& path) {
    if (path == "-")
        return {};
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0 ||
        ((status.st_mode & S_IROTH) == 0 && ::access(path.c_str(), R_OK) != 0))
        fail_on_file(path, "open");
    if (S_ISDIR(status.st_mode))
        fail("{}: is a directory, not a file", path);
    if (!S_ISREG(status.st_mode))
        return {};
    return FileStatus{static_cast<std::uint64_t>(status.st_size),
                      status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

void read_pieces(const std::string& path, const std::function<void(std::string_view)>& use) {
    Input input(path);
    try {
        for (Buffer piece; input.read(piece, 2 * read_size) > 0; piece.clear())
            use(piece.view());
    } catch (const DamagedData& damage) {
        fail("{}: {}", input.name(), damage.what());
    }
}

void read_lines(const std::string& path, std::string_view what,
                const std::function<void(std::string_view)>& use) {
    constexpr std::size_t longest_line = 16 << 20;
    std::string pending;
    bool first = true;
    read_pieces(path, [&](std::string_view piece) {
        if (std::exchange(first, false))
            require_text(piece, path, what);
        // A CR at the very end may be the first half of a CRLF.
        const std::size_t whole =
            piece.substr(0, piece.size() - (piece.ends_with('\r') ? 1 : 0)).find_last_of("\n\r") + 1;
        if (whole > 0) {
            use(pending.append(piece.substr(0, whole)));
            pending.clear();
        }
        if (pending.append(piece.substr(whole)).size() > longest_line)
            fail("{}: has a line over the limit of {} MiB", display_name(path), longest_line >> 20);
    });
    use(pending);
}

std::string read_file(const std::string& path, std::size_t limit) {
    std::string bytes;
    read_pieces(path, [&](std::string_view piece) {
        if (bytes.append(piece).size() > limit)
            fail("{}: larger than the limit of {} MiB for this kind of file", display_name(path),
                 limit >> 20);
    });
    return bytes;
}

std::string_view foreign_format(std::string_view first_bytes) {
    std::string_view head = first_bytes.substr(0, 4096);
    const bool ascii_in_pairs = head.size() >= 4 && (head[0] == 0) != (head[1] == 0) &&
                                (head[0] == 0) == (head[2] == 0) && (head[1] == 0) == (head[3] == 0);
    if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF") || ascii_in_pairs)
        return "UTF-16 text (save it as UTF-8)";
    if (head.starts_with("PK\x03\x04"))
        return "a zip archive or an office document (unpack it, or save it as plain text)";
    if (head.find('\0') != std::string_view::npos)
        return "binary data";
    if (head.starts_with(byte_order_mark))
        head.remove_prefix(byte_order_mark.size());
    const std::string start = to_lower(trim(head).substr(0, 16));
    for (const std::string_view tag : {"<!doctype", "<html", "<head", "<body", "<?xml", "<!--"})
        if (start.starts_with(tag))
            return "an HTML or XML page (did a download fail?)";
    return {};
}

void require_text(std::string_view text, const std::string& path, std::string_view what) {
    if (const std::string_view format = foreign_format(text); !format.empty())
        fail("{}:1: this is {}, not {}", display_name(path), format, what);
}

} // namespace thiolscan::io
