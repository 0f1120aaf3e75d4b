// bzip2, with any number of streams, as pbzip2 writes them.
#include "io/stream/decoder.hpp"

#include <bzlib.h>

namespace thiolscan::io {
namespace {

class Bzip2Decoder final : public Decoder {
public:
    Bzip2Decoder() = default;
    Bzip2Decoder(Bzip2Decoder&&) = delete;
    ~Bzip2Decoder() override { BZ2_bzDecompressEnd(&stream_); }

    void decode(std::string_view& in, std::span<char>& out) override {
        if (between_streams_) {
            if (in.empty())
                return;
            BZ2_bzDecompressEnd(&stream_);
            if (BZ2_bzDecompressInit(&stream_, 0, 0) != BZ_OK)
                throw std::bad_alloc();
        }
        stream_.next_in = const_cast<char*>(in.data());
        stream_.avail_in = static_cast<unsigned>(in.size());
        stream_.next_out = out.data();
        stream_.avail_out = static_cast<unsigned>(out.size());
        const int status = BZ2_bzDecompress(&stream_);
        if (status == BZ_MEM_ERROR)
            throw std::bad_alloc();
        if (status < 0)
            fail<DamagedData>("the bzip2 data is corrupt");
        between_streams_ = status == BZ_STREAM_END;
        in.remove_prefix(in.size() - stream_.avail_in);
        out = out.last(stream_.avail_out);
    }

    void finish(bool /*whole_file*/) const override {
        if (!between_streams_)
            fail<DamagedData>("the bzip2 data is truncated");
    }

private:
    bz_stream stream_{};
    bool between_streams_ = true;
};

} // namespace

std::unique_ptr<Decoder> bzip2_decoder() {
    return std::make_unique<Bzip2Decoder>();
}

} // namespace thiolscan::io
