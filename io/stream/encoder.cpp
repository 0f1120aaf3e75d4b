#include "io/stream/encoder.hpp"

#include "io/error.hpp"
#include "io/text.hpp"

#include <isa-l/igzip_lib.h>
#include <zstd.h>

#include <memory>
#include <vector>

namespace thiolscan::io {
namespace {

void compress_gzip(std::string_view block, Buffer& out) {
    thread_local std::vector<std::uint8_t> scratch(ISAL_DEF_LVL1_DEFAULT);
    thread_local const auto stream = std::make_unique<isal_zstream>();
    out.resize(block.size() + block.size() / 8 + 1024);
    isal_deflate_stateless_init(stream.get());
    stream->gzip_flag = IGZIP_GZIP;
    stream->end_of_stream = 1;
    stream->level = 1;
    stream->level_buf = scratch.data();
    stream->level_buf_size = static_cast<std::uint32_t>(scratch.size());
    stream->next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(block.data()));
    stream->avail_in = static_cast<std::uint32_t>(block.size());
    stream->next_out = reinterpret_cast<std::uint8_t*>(out.data());
    stream->avail_out = static_cast<std::uint32_t>(out.size());
    if (const int status = isal_deflate_stateless(stream.get()); status != COMP_OK)
        fail("gzip compression failed with status {}", status);
    out.resize(stream->total_out);
}

void compress_zstd(std::string_view block, Buffer& out, int level) {
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                    ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    out.resize(ZSTD_compressBound(block.size()));
    const std::size_t size =
        ZSTD_compress2(context.get(), out.data(), out.size(), block.data(), block.size());
    if (ZSTD_isError(size) != 0)
        fail("zstd compression failed: {}", ZSTD_getErrorName(size));
    out.resize(size);
}

} // namespace

Codec codec_for(std::string_view path) {
    const std::string name = to_lower(path);
    return name.ends_with(".gz") ? Codec::gzip : name.ends_with(".zst") ? Codec::zstd : Codec::none;
}

void compress(Codec codec, std::string_view block, Buffer& out, int level) {
    out.clear();
    switch (codec) {
    case Codec::gzip:
        return compress_gzip(block, out);
    case Codec::zstd:
        return compress_zstd(block, out, level);
    case Codec::none:
        return out.add(block);
    }
}

} // namespace thiolscan::io
