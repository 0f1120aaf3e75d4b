#include "io/stream/frames.hpp"

#include "io/stream/text_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <zstd.h>

namespace thiolscan::io {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view bgzf_start = "\x1F\x8B\x08\x04";
constexpr std::string_view zstd_start = "\x28\xB5\x2F\xFD";

} // namespace

bool may_start_frame(std::string_view bytes) {
    return bytes.starts_with(bgzf_start) || starts_zstd(bytes);
}

std::size_t frame_size(std::string_view bytes) {
    if (starts_zstd(bytes)) {
        const std::size_t size = ZSTD_findFrameCompressedSize(bytes.data(), bytes.size());
        return ZSTD_isError(size) != 0 ? 0 : size;
    }
    if (bytes.size() < 18 || !bytes.starts_with(bgzf_start) || bytes.substr(12, 4) != "BC\x02\x00"sv)
        return 0;
    const std::size_t size =
        1U + static_cast<std::uint8_t>(bytes[16]) + 256U * static_cast<std::uint8_t>(bytes[17]);
    return size >= 28 && size <= bytes.size() ? size : 0;
}

Frames::Frames(const std::string& path) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    const std::uint64_t size = regular_file_status(path).value_or(FileStatus{}).size;
    if (size == 0)
        return;
    const void* const mapped = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
    if (mapped == MAP_FAILED)
        fail_on_file(path, "map");
    bytes_ = {static_cast<const char*>(mapped), size};
    compressed_ = decoder_for(bytes_) != nullptr;
}

Frames::~Frames() {
    if (!bytes_.empty())
        ::munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

bool Frames::can_enter() const {
    if (!compressed_)
        return true;
    const std::size_t skipped =
        bytes_.starts_with(zstd_start) || starts_gzip(bytes_) ? 0 : frame_size(bytes_);
    const std::size_t first = frame_size(bytes_.substr(skipped));
    return first > 0 && skipped + first < bytes_.size();
}

std::uint64_t Frames::next_start(std::uint64_t offset) const {
    if (!compressed_ || offset == 0)
        return offset;
    // Compressed bytes can look like a start by chance, but hardly so that the frame ends at another.
    const std::string_view start = starts_gzip(bytes_) ? bgzf_start : zstd_start;
    for (std::size_t at = bytes_.find(start, offset); at != std::string_view::npos;
         at = bytes_.find(start, at + 1)) {
        const std::size_t size = frame_size(bytes_.substr(at));
        const std::string_view rest = bytes_.substr(at + size);
        if (size > 0 && (rest.empty() || starts_zstd(rest) || starts_gzip(rest)))
            return at;
    }
    return bytes_.size();
}

std::uint64_t decoded_size(const std::string& path) {
    std::uint64_t size = 0;
    read_pieces(path, [&](std::string_view piece) { size += piece.size(); });
    return size;
}

} // namespace thiolscan::io
