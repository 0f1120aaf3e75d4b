#include "io/stream/output.hpp"
#include "io/stream/text_file.hpp"
#include "tests/support/made_up.hpp"
#include "tests/support/sandbox.hpp"

#include <gmock/gmock.h>

namespace thiolscan::testing {
namespace {

using ::testing::HasSubstr;

class Codec : public Sandbox, public ::testing::WithParamInterface<std::string> {
protected:
    std::string pack(const std::string& text) {
        write("plain", text);
        return ok(GetParam() + " -c plain");
    }

    Random random_ = seeded(1);
    std::string text_ = fasta_of(awkward_proteins(random_, 8));
};

TEST_P(Codec, ReadsJoinedFilesWhateverTheirName) {
    const std::string large = fasta_of(awkward_proteins(random_, 6000));
    EXPECT_TRUE(io::read_file(write("in.txt", pack(text_) + pack("") + pack(large))) == text_ + large);
}

TEST_P(Codec, TakesOneByteAtATime) {
    const std::string packed = pack(text_) + pack(text_);
    const auto decoder = io::decoder_for(packed);
    std::string text(2 * text_.size() + 1, ' ');
    std::span<char> out = text;
    for (const char& byte : packed)
        for (std::string_view in(&byte, 1); !in.empty();)
            decoder->decode(in, out);
    decoder->finish(true);
    EXPECT_EQ(text, text_ + text_ + ' ');
}

TEST_P(Codec, RefusesEveryTruncation) {
    const std::string packed = pack(text_);
    for (std::size_t size = 6; size < packed.size(); ++size)
        EXPECT_THAT(error_of([&] { io::read_file(write("cut", packed.substr(0, size))); }),
                    HasSubstr("truncated"))
            << size;
}

TEST_P(Codec, NeverReturnsOtherTextForAFlippedByte) {
    const std::string packed = pack(text_);
    std::size_t refusals = 0;
    for (std::size_t at = 6; at < packed.size(); ++at) {
        std::string damaged = packed;
        damaged[at] ^= 0x21;
        const std::string error =
            error_of([&] { EXPECT_EQ(io::read_file(write("bad", damaged)), text_) << at; });
        refusals += error == "no error" ? 0U : 1U;
    }
    EXPECT_GT(refusals, packed.size() * 8 / 10);
}

TEST_P(Codec, RefusesTextAfterTheData) {
    EXPECT_THAT(error_of([&] { io::read_file(write("bad", pack(text_) + text_)); }), HasSubstr("corrupt"));
}

INSTANTIATE_TEST_SUITE_P(All, Codec, ::testing::Values("gzip", "bgzip", "zstd", "xz", "bzip2"),
                         [](const auto& test) { return test.param; });

using Streams = Sandbox;

TEST_F(Streams, LongWindowsAndSkippableFramesAreRead) {
    write("plain", ">a\nC\n");
    ok("zstd --long=30 <plain >long; pzstd -q plain -o parallel");
    EXPECT_EQ(io::read_file(path("long")), ">a\nC\n");
    EXPECT_EQ(io::read_file(path("parallel")), ">a\nC\n");
}

TEST_F(Streams, OutputAppearsOnlyOnCommit) {
    const std::string file = write("out", "old");
    {
        io::Output abandoned(file);
        abandoned.write("new");
    }
    EXPECT_EQ(ok("ls -A; cat out"), "out\nold");
    ok("chmod 640 out; ln -s out link");
    io::write_file(path("link"), "new");
    EXPECT_EQ(ok("readlink link; stat -c %a out; cat out"), "out\n640\nnew");
}

TEST_F(Streams, EmptyOutputIsStillValidCompressedData) {
    io::write_file(path("a.gz"), "");
    io::write_file(path("a.zst"), "");
    EXPECT_EQ(ok("test -s a.gz -a -s a.zst; gzip -dc a.gz; zstd -dc a.zst"), "");
}

} // namespace
} // namespace thiolscan::testing
