// Decoding ahead of the reader gives what decoding in turn gives, faults included.
#include "engine/threads.hpp"
#include "io/fasta/cutter.hpp"
#include "tests/support/made_up.hpp"
#include "tests/support/sandbox.hpp"

#include <gmock/gmock.h>

#include <thread>

namespace thiolscan::testing {
namespace {

using ::testing::HasSubstr;

/// Gives `text`, and then fails if `text` ends in `!`.
struct Probe {
    Probe(std::string all, std::atomic<std::size_t>& given) : text(std::move(all)), count_given(&given) {}

    bool read(io::Buffer& out, std::size_t count) {
        const std::string_view piece = std::string_view(text).substr(done, count);
        out.add(piece);
        done += piece.size();
        *count_given += piece.size();
        if (piece.size() < count && text.ends_with('!'))
            fail("broken");
        return piece.size() == count;
    }

    std::string text;
    std::atomic<std::size_t>* count_given;
    std::size_t done = 0;
};

TEST(ReadAhead, AnotherThreadDecodesUpToTheBudgetAndAFailureWaitsForItsTurn) {
    constexpr std::size_t budget = io::ReadAhead<Probe>::budget;
    const std::array<std::string, 3> texts{"first", std::string(budget, 'a') + "rest", "last!"};
    with_threads(2, [&] {
        std::atomic<std::size_t> given = 0;
        io::ReadAhead<Probe> queue;
        for (const std::string& text : texts)
            queue.add(true, text, given);
        for (int tries = 0; given < budget + 5 && tries < 60'000; ++tries)
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        EXPECT_EQ(given, budget + 5);

        io::Buffer out;
        EXPECT_EQ(error_of([&] {
                      while (queue.size() > 0)
                          if (!queue.read(out, 1000))
                              queue.pop();
                  }),
                  "broken");
        EXPECT_TRUE(out.view() == texts[0] + texts[1] + texts[2]);
    });
}

class Frames : public Sandbox, public ::testing::WithParamInterface<std::string> {
protected:
    void SetUp() override {
        Sandbox::SetUp();
        write("plain", text_);
        packed_ = ok(GetParam() == "bgzf" ? "bgzip <plain" : "split -b 70000 --filter 'zstd -1' plain");
    }

    /// The text of the files, or why it cannot be read.
    static std::string outcome(const std::vector<std::string>& files, std::size_t threads) {
        std::vector<io::Source> sources;
        std::ranges::transform(files, std::back_inserter(sources), io::Source::whole);
        std::string text;
        with_threads(threads, [&] {
            io::Cutter cutter(sources, 50'000);
            for (io::Chunk chunk; cutter.next(chunk);)
                text = chunk.damage.empty() ? std::move(text).append(chunk.text.view())
                                            : fmt::format("{}: {}", chunk.source, chunk.damage);
        });
        return text;
    }

    Random random_ = seeded(1);
    std::string text_ = fasta_of(planted(Signal::none, 14'000).proteins);
    std::string packed_;
};

TEST_P(Frames, AreDecodedInOrder) {
    const std::string file = write("in", packed_);
    for (const std::size_t threads : {2U, 3U, 16U})
        EXPECT_TRUE(outcome({file}, threads) == text_) << threads;
    const std::string tail = ok(GetParam() == "bgzf" ? "gzip <plain" : "zstd <plain");
    EXPECT_TRUE(outcome({write("mixed", packed_ + tail + packed_)}, 4) == text_ + text_ + text_);
    EXPECT_THAT(
        outcome({write("foreign", packed_ + ok(GetParam() == "bgzf" ? "zstd <plain" : "bgzip <plain"))}, 4),
        HasSubstr("corrupt"));
}

TEST_P(Frames, DamageIsJudgedAsByOneThread) {
    std::size_t refusals = 0;
    for (int trial = 0; trial < 40; ++trial) {
        std::string damaged = packed_;
        // Half of the trials hit the first bytes of a frame, which hold its size.
        std::size_t at = random_.below(damaged.size() * 9 / 10);
        if (trial % 4 < 2)
            at = damaged.find(damaged.substr(0, 4), at) + random_.below(20);
        if (trial % 2 == 0)
            damaged.resize(at);
        else
            damaged[at] ^= 0x21;
        const std::string file = write("in", damaged);
        const std::string serial = outcome({file}, 1);
        const bool refused = serial.starts_with("0: the ");
        refusals += refused ? 1 : 0;
        const std::string parallel = outcome({file}, 4);
        EXPECT_TRUE(refused ? parallel.starts_with("0: the ") : parallel == serial) << trial;
    }
    EXPECT_GT(refusals, 30U);
}

TEST_P(Frames, SeveralFilesKeepTheirOrderAndTheirFaults) {
    const std::string whole = write("whole", packed_);
    const std::string small = write("small", ok("echo '>s' | xz"));
    const std::string cut = write("cut", packed_.substr(0, packed_.size() - 1));
    EXPECT_TRUE(outcome({whole, small, path("plain"), write("empty", ""), whole, small}, 4) ==
                text_ + ">s\n" + text_ + text_ + ">s\n");
    EXPECT_THAT(outcome({whole, small, cut, whole, cut}, 4), ::testing::MatchesRegex("2: .* truncated.*"));
}

INSTANTIATE_TEST_SUITE_P(All, Frames, ::testing::Values("bgzf", "zstd"),
                         [](const auto& test) { return test.param; });

} // namespace
} // namespace thiolscan::testing
