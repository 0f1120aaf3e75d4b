// Each limit of docs/limits.md, under a cap on memory and on processor time: a job just within it is done,
// and one beyond it is refused by name.
#include "tests/support/sandbox.hpp"

#include <fmt/core.h>

namespace thiolscan::testing {
namespace {

class SlowLimits : public Sandbox {
protected:
    /// `run` is then the program, with that many MiB. `repeat TEXT N` writes N lines, and `letters L N` N
    /// letters.
    static std::string capped(int mebibytes, const std::string& commands) {
        return fmt::format(R"(run() {{ (ulimit -d {} -t 60; thiolscan "$@"); }}
                              repeat() {{ head -n "$2" < <(yes "$1"); }}
                              letters() {{ head -c "$2" /dev/zero | tr '\0' "$1"; }}
                              {})",
                           mebibytes * 1024, commands);
    }
};

TEST_F(SlowLimits, ARecord) {
    const auto of_size = [](int excess) {
        return fmt::format("(echo '>a'; letters L {}; echo C) >in; run scan -t 2 in",
                           (64 << 20) - 5 + excess);
    };
    EXPECT_EQ(cells_of(ok(capped(400, of_size(0)))).at(1).at(1), std::to_string((64 << 20) - 4));
    refused(capped(400, of_size(1)), 1, {"in:1:", "64 MiB"});
    refused(capped(400, "run scan -t 2 <(echo '>endless'; yes LLLLLLLLLL)"), 1, {"'endless'", "64 MiB"});
}

TEST_F(SlowLimits, RowsFarLargerThanTheirRecord) {
    EXPECT_EQ(
        ok(capped(100, "(echo -n '>'; letters i 1000000; echo; letters C 600) | run scan -t 2 | wc -l")),
        "601\n");
    EXPECT_EQ(ok(capped(100, "(echo '>a'; letters C 4000000) | run scan -t 2 | wc -l")), "4000001\n");
}

TEST_F(SlowLimits, FramesThatExpandAThousandfold) {
    EXPECT_EQ(
        ok(capped(
            150,
            R"(repeat $'>a\nLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLL' 1000000 | zstd >frame
                                cat frame{,,,,,,,,,,,} >in; run scan -t 2 in 2>&1 >/dev/null | grep -o '[0-9]* proteins')")),
        "6000000 proteins\n");
}

TEST_F(SlowLimits, AWindowBeyondTheMemoryIsNotCalledCorrupt) {
    for (const char* codec : {"zstd --long=28", "xz --lzma2=dict=256MiB,mf=hc3"}) {
        EXPECT_EQ(ok(capped(400, fmt::format("cat $EXAMPLE | {} >packed; run scan -t 2 packed", codec))),
                  ok("thiolscan scan $EXAMPLE"));
        refused(capped(100, "run scan -t 2 packed"), 1, {"packed", "out of memory"});
    }
}

TEST_F(SlowLimits, ALineOfATable) {
    const auto with_note = [](int size) {
        return fmt::format(R"((printf 'protein,position,note\nP04406,152,'; letters n {}) >sites
                              run scan -t 2 $EXAMPLE --known sites | grep -c yes)",
                           size);
    };
    EXPECT_EQ(ok(capped(300, with_note((16 << 20) - 11))), "1\n");
    refused(capped(300, with_note(16 << 20)), 1, {"sites", "16 MiB"});
    refused(capped(100, "run scan --files-from <(yes | tr -d '\\n')"), 1, {"16 MiB"});
}

TEST_F(SlowLimits, WholeFiles) {
    refused(capped(100, "truncate -s 6145M sites; run scan -t 2 $EXAMPLE --known sites"), 1,
            {"sites", "6 GiB"});
    for (const char* job : {"scan $EXAMPLE -m", "motifs $EXAMPLE --prosite", "structure --no-pka",
                            "model import --encoding pairs -o out"})
        refused(capped(100, fmt::format("truncate -s 1025M large; run {} large -t 2", job)), 1,
                {"large", "1 GiB"});
    refused(capped(1700, "run scan -t 2 $EXAMPLE -m <(yes)"), 1, {"1 GiB"});
}

TEST_F(SlowLimits, Patterns) {
    const auto with_patterns = [](int count) {
        return fmt::format(
            R"(seq {} | sed 's|.*|ID   P&; PATTERN.\nAC   PS&;\nPA   N-A-S-C-T-T.\n//|' >patterns
                              run motifs -t 2 $EXAMPLE --prosite patterns | wc -l)",
            count);
    };
    EXPECT_EQ(ok(capped(100, with_patterns(10'000))), "10001\n");
    refused(capped(100, with_patterns(10'001)), 1, {"10001", "limit of 10000"});
    const std::string search = "(echo '>a'; echo C; letters L 6000) | run motifs -t 2 --pattern ";
    EXPECT_EQ(ok(capped(100, search + "'C-x(1,4999)' | wc -l")), "5000\n");
    refused(capped(100, search + "'C-x(1,5000)'"), 2, {"5000 residues"});
}

TEST_F(SlowLimits, PartsShardsAndThreads) {
    EXPECT_EQ(
        ok(capped(100,
                  "ulimit -n 100; run split -t 2 $TRAIN.fasta --parts 10000 -o parts; ls parts | wc -l")),
        "10000\n");
    refused(capped(100, "run split $EXAMPLE --parts 10001 -o more"), 2, {"--parts", "10000"});
    ok(capped(100, "run scan -t 2 $EXAMPLE --shard 1000000/1000000"));
    refused(capped(100, "run scan $EXAMPLE --shard 1/1000001"), 2, {"--shard", "1000000"});
    ok(capped(5000, "run scan -t 1024 $TRAIN.fasta | cmp - <(thiolscan scan $TRAIN.fasta)"));
    refused(capped(100, "run scan -t 1025 $EXAMPLE"), 2, {"--threads", "1024"});
}

TEST_F(SlowLimits, Recipes) {
    const std::string train =
        "run train -t 2 $TRAIN.fasta --sites $SOURCE/data/glutathione/literature.sites.tsv -o out ";
    ok(capped(500, train + "--window 61 --budget 4096 --folds 2"));
    refused(capped(100, train + "--window 63"), 2, {"window", "61"});
    refused(capped(100, train + "--budget 4097"), 2, {"--budget", "4096"});
    refused(capped(100, train + "--folds 1001"), 2, {"--folds", "1000"});
}

TEST_F(SlowLimits, TooLittleMemoryIsAFailure) {
    refused(capped(60, "echo old >out; (echo '>a'; letters C 60000000) | run scan -t 1 -o out"), 1,
            {"out of memory"});
    EXPECT_EQ(ok("ls -A; cat out"), "out\nold\n");
}

} // namespace
} // namespace thiolscan::testing
