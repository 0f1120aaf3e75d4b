// xz, with any number of streams.
#include "io/stream/decoder.hpp"

#include <lzma.h>

namespace thiolscan::io {
namespace {

class XzDecoder final : public Decoder {
public:
    XzDecoder() = default;
    XzDecoder(XzDecoder&&) = delete;
    ~XzDecoder() override { lzma_end(&stream_); }

    void decode(std::string_view& in, std::span<char>& out) override {
        if (between_streams_) {
            // The format allows zero bytes after a stream.
            in.remove_prefix(std::min(in.find_first_not_of('\0'), in.size()));
            if (in.empty())
                return;
            if (lzma_stream_decoder(&stream_, UINT64_MAX, 0) != LZMA_OK)
                throw std::bad_alloc();
        }
        stream_.next_in = reinterpret_cast<const std::uint8_t*>(in.data());
        stream_.avail_in = in.size();
        stream_.next_out = reinterpret_cast<std::uint8_t*>(out.data());
        stream_.avail_out = out.size();
        const lzma_ret status = lzma_code(&stream_, LZMA_RUN);
        if (status == LZMA_MEM_ERROR)
            fail<DamagedData>("out of memory for the dictionary of the xz data");
        if (status != LZMA_OK && status != LZMA_STREAM_END && status != LZMA_BUF_ERROR)
            fail<DamagedData>("the xz data is corrupt");
        between_streams_ = status == LZMA_STREAM_END;
        in.remove_prefix(in.size() - stream_.avail_in);
        out = out.last(stream_.avail_out);
    }

    void finish(bool /*whole_file*/) const override {
        if (!between_streams_)
            fail<DamagedData>("the xz data is truncated");
    }

private:
    lzma_stream stream_{};
    bool between_streams_ = true;
};

} // namespace

std::unique_ptr<Decoder> xz_decoder() {
    return std::make_unique<XzDecoder>();
}

} // namespace thiolscan::io
