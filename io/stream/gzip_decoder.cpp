// gzip, with any number of members, through ISA-L.
#include "io/stream/decoder.hpp"

#include <isa-l/igzip_lib.h>

#include <array>

namespace thiolscan::io {
namespace {

class GzipDecoder final : public Decoder {
public:
    GzipDecoder() { isal_inflate_init(&state_); }

    void decode(std::string_view& in, std::span<char>& out) override {
        if (stage_ == Stage::between_members) {
            if (in.empty())
                return;
            if (in.front() != '\x1F')
                fail<DamagedData>("the gzip data is corrupt: something else follows it");
            start_member();
        }
        state_.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(in.data()));
        state_.avail_in = static_cast<std::uint32_t>(in.size());
        state_.next_out = reinterpret_cast<std::uint8_t*>(out.data());
        state_.avail_out = static_cast<std::uint32_t>(out.size());
        // isal_inflate can read the header itself, but forgets its flags if it spans two calls.
        const int status =
            stage_ == Stage::header ? isal_read_gzip_header(&state_, &header_) : isal_inflate(&state_);
        if (status < 0)
            fail<DamagedData>("the gzip data is corrupt{}",
                              status == ISAL_INCORRECT_CHECKSUM ? ": wrong checksum" : "");
        in.remove_prefix(in.size() - state_.avail_in);
        out = out.last(state_.avail_out);

        if (stage_ == Stage::header && status == ISAL_DECOMP_OK) {
            stage_ = Stage::body;
        } else if (state_.block_state == ISAL_BLOCK_FINISH) {
            stage_ = Stage::between_members;
            const bool bgzf = header_.extra_len >= 6 && extra_[0] == 'B' && extra_[1] == 'C';
            awaits_end_marker_ = bgzf && state_.total_out > 0;
        }
    }

    void finish(bool whole_file) const override {
        if (stage_ != Stage::between_members)
            fail<DamagedData>("the gzip data is truncated");
        if (whole_file && awaits_end_marker_)
            fail<DamagedData>("the gzip data is truncated: the empty block that ends BGZF is missing");
    }

private:
    enum class Stage : std::uint8_t { between_members, header, body };

    void start_member() {
        isal_inflate_reset(&state_);
        state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
        header_ = {};
        header_.extra = extra_.data();
        header_.extra_buf_len = static_cast<std::uint32_t>(extra_.size());
        stage_ = Stage::header;
    }

    inflate_state state_;
    isal_gzip_header header_{};
    std::array<std::uint8_t, 65536> extra_;
    Stage stage_ = Stage::between_members;
    bool awaits_end_marker_ = false;
};

} // namespace

std::unique_ptr<Decoder> gzip_decoder() {
    return std::make_unique<GzipDecoder>();
}

} // namespace thiolscan::io
