// zstd, with any number of frames and with the windows of `zstd --long`.
#include "io/stream/decoder.hpp"

#include <zstd.h>
#include <zstd_errors.h>

namespace thiolscan::io {
namespace {

class ZstdDecoder final : public Decoder {
public:
    ZstdDecoder() {
        ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax,
                               ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    }

    void decode(std::string_view& in, std::span<char>& out) override {
        if (in.empty() && between_frames_)
            return;
        ZSTD_inBuffer source{in.data(), in.size(), 0};
        ZSTD_outBuffer target{out.data(), out.size(), 0};
        const std::size_t status = ZSTD_decompressStream(context_.get(), &target, &source);
        if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation)
            fail<DamagedData>("out of memory for the window of the zstd data");
        if (ZSTD_isError(status) != 0)
            fail<DamagedData>("the zstd data is corrupt: {}", ZSTD_getErrorName(status));
        between_frames_ = status == 0;
        in.remove_prefix(source.pos);
        out = out.subspan(target.pos);
    }

    void finish(bool /*whole_file*/) const override {
        if (!between_frames_)
            fail<DamagedData>("the zstd data is truncated");
    }

private:
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
    bool between_frames_ = true;
};

} // namespace

std::unique_ptr<Decoder> zstd_decoder() {
    return std::make_unique<ZstdDecoder>();
}

} // namespace thiolscan::io
