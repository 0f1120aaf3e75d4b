#include "io/stream/text_file.hpp"

#include "io/text.hpp"

namespace thiolscan::io {

void read_pieces(const std::string& path, const std::function<void(std::string_view)>& use) {
    Input input(path);
    try {
        for (Buffer piece; input.read(piece, 256 << 10) > 0; piece.clear())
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

Buffer read_whole(const std::string& path, std::size_t gibibytes, std::string_view what) {
    const auto check = [&](std::uint64_t size) {
        if (size > gibibytes << 30)
            fail("{}: larger than the limit of {} GiB for this kind of file", display_name(path), gibibytes);
    };
    check(regular_file_status(path).value_or(FileStatus{}).size);
    Buffer bytes;
    const auto add = [&](std::string_view piece) {
        check(bytes.size() + piece.size());
        bytes.add(piece);
    };
    what.empty() ? read_pieces(path, add) : read_lines(path, what, add);
    return bytes;
}

std::string read_file(const std::string& path) {
    return std::string(read_whole(path, 1).view());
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
