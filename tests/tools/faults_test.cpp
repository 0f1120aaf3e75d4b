// Whatever goes wrong, the exit status shows it and the output file holds what it held before.
#include "tests/support/sandbox.hpp"

#include <gmock/gmock.h>

namespace thiolscan::testing {
namespace {

class Faults : public Sandbox {
protected:
    void SetUp() override {
        Sandbox::SetUp();
        write("out/result", "old");
    }

    void expect_untouched() { EXPECT_EQ(ok("ls -A out; cat out/result"), "result\nold"); }

    /// Starts a scan that has written rows and waits for more input, as the job `$scan`.
    static constexpr std::string_view stalled = R"(
        mkfifo pipe; set -m; thiolscan scan pipe -o out/result & scan=$!
        exec 3>pipe; cat $TRAIN.fasta{,,} >&3
        for _ in $(seq 600); do [ -s out/.result.*.partial ] && break; sleep 0.05; done
    )";
};

TEST_F(Faults, BadInputAfterGoodInput) {
    refused(R"(printf '>a\nC$\n' >bad; thiolscan scan $TRAIN.fasta bad -o out/result)", 1, {"bad:2:", "'$'"});
    refused("gzip <$TRAIN.fasta >whole; head -c 400000 whole >cut; thiolscan scan cut --skip-invalid -o "
            "out/result",
            1, {"cut:", "truncated"});
    refused("thiolscan scan $EXAMPLE absent -o out/result", 1, {"absent", "No such file"});
    refused("thiolscan scan $EXAMPLE out -o out/result", 1, {"out", "directory"});
    refused("thiolscan scan -o out/result <out", 1, {"standard input", "directory"});
    refused("thiolscan scan $EXAMPLE -m absent -o out/result", 1, {"absent", "model list"});
    refused("thiolscan scan /dev/zero -o out/result", 1, {"binary"});
    expect_untouched();
}

TEST_F(Faults, AnUnreadableInput) {
    // Root reads any file unless it gives up that right.
    const std::string as_user =
        ::geteuid() == 0 ? "setpriv --bounding-set -dac_override,-dac_read_search " : "";
    ok("cp $EXAMPLE secret; chmod 0 secret");
    for (const char* arguments :
         {"secret $EXAMPLE", "$EXAMPLE -m secret", "$EXAMPLE --known secret", "--files-from secret"})
        refused(as_user + "thiolscan scan -o out/result " + arguments, 1, {"secret", "Permission denied"});
    expect_untouched();
}

TEST_F(Faults, ASiteListInAnotherEncoding) {
    refused(
        "echo protein,position | iconv -t UTF-16 >sites; thiolscan scan $EXAMPLE --known sites -o out/result",
        1, {"sites:1:", "UTF-16"});
    expect_untouched();
}

TEST_F(Faults, CorruptionIsNamedEvenWhereItFirstShowsAsABadLetter) {
    std::string packed = ok("gzip <$TRAIN.fasta");
    for (std::size_t at = 1000; at < 100'000; at += 9973) {
        packed[at] ^= 0x10;
        write("bad.gz", packed);
        packed[at] ^= 0x10;
        refused("thiolscan scan bad.gz -o out/result", 1, {"bad.gz:", "gzip data is"});
    }
    expect_untouched();
}

using SlowFaults = Faults;

TEST_F(SlowFaults, EveryCutAndFlippedByteFailsOrChangesNoRow) {
    write("plain", ">a\nMKCLLCA\n>b\nACDEFGHIKC\n");
    const std::string rows = ok("touch -d @1700000000 plain; thiolscan scan plain");
    for (const std::string codec : {"gzip", "bgzip", "zstd", "xz", "bzip2"}) {
        const std::string packed = ok(codec + " -c plain");
        for (std::size_t at = 0; at < packed.size(); ++at) {
            SCOPED_TRACE(codec + ", byte " + std::to_string(at));
            if (at > 0) {
                write("cut", packed.substr(0, at));
                refused("thiolscan scan cut -o out/result", 1, {"cut:"});
            }
            std::string damaged = packed;
            damaged[at] ^= 0x21;
            write("flipped", damaged);
            // Some bytes, such as gzip's time stamp, bear on nothing.
            if (const Outcome outcome = run("thiolscan scan flipped"); outcome.status == 0)
                EXPECT_EQ(outcome.out, rows);
            else
                refused("thiolscan scan flipped -o out/result", 1, {"flipped:"});
        }
    }
    expect_untouched();
}

TEST_F(Faults, AFullDisk) {
    refused("ulimit -f 100; thiolscan scan $TRAIN.fasta -o out/result", 1, {"out/result", "cannot write"});
    refused("thiolscan scan $EXAMPLE >/dev/full", 1, {"standard output", "No space"});
    refused("thiolscan model list >/dev/full", 1, {"No space"});
    refused("thiolscan scan $EXAMPLE -o absent/result", 1, {"absent/result", "No such file"});
    refused("thiolscan scan $EXAMPLE -o out", 1, {"out", "directory"});
    expect_untouched();
}

TEST_F(Faults, SignalsLeaveNothingBehind) {
    for (const auto& [signal, status] : {std::pair{"TERM", 143}, {"HUP", 129}}) {
        EXPECT_EQ(run("rm -f pipe" + std::string(stalled) + "kill -" + signal + " $scan; wait $scan").status,
                  status);
        expect_untouched();
    }
}

TEST_F(Faults, AKillLeavesTheOldFile) {
    EXPECT_EQ(run(std::string(stalled) + "kill -KILL $scan; wait $scan").status, 137);
    EXPECT_EQ(read("out/result"), "old");
}

TEST_F(Faults, TwoRunsWithOneOutputLeaveOneWholeResult) {
    ok(std::string(stalled) +
       R"(thiolscan scan $EXAMPLE -o out/result 3>&-; thiolscan scan $EXAMPLE | cmp - out/result
                                 exec 3>&-; wait $scan; thiolscan scan $TRAIN.fasta{,,} | cmp - out/result)");
}

TEST_F(Faults, AnInputIsNeverTheOutput) {
    ok("cp $EXAMPLE in; ln in hard; ln -s in soft; cp $SOURCE/data/models/glutathione.model mine");
    for (const char* arguments :
         {"in -o in", "in -o hard", "soft -o ./in", "-o in <in", "in >>in", "in -m mine -o mine"})
        refused(std::string("thiolscan scan ") + arguments, 2, {"also an input"});
    ok("cmp in $EXAMPLE");
}

TEST_F(Faults, OutputMayBeAPipeOrAnInheritedDescriptor) {
    ok(R"(thiolscan scan $EXAMPLE >expected
          mkfifo pipe; thiolscan scan $EXAMPLE -o pipe & cmp pipe expected; wait $!
          (echo first; thiolscan scan $EXAMPLE -o /dev/stdout; echo last) >both
          (echo first; cat expected; echo last) | cmp - both)");
}

TEST_F(Faults, AClosedPipeEndsQuietly) {
    for (const char* prefix : {"", "trap '' PIPE; "}) {
        const Outcome outcome = run(std::string(prefix) + "thiolscan scan $TRAIN.fasta | head -1");
        EXPECT_EQ(outcome.status, 141);
        EXPECT_EQ(outcome.err, "");
    }
}

using SlowLocale = Sandbox;

TEST_F(SlowLocale, ADecimalCommaChangesNoByte) {
    ok(R"script(localedef -i de_DE -f UTF-8 ./de_DE.UTF-8
        export LOCPATH=$PWD; test "$(LC_ALL=de_DE.UTF-8 /usr/bin/printf %.1f 1)" = 1,0
        sites="$TRAIN.fasta --sites $SOURCE/data/glutathione/literature.sites.tsv --encoding composition --folds 2"
        for locale in C de_DE.UTF-8; do (
            mkdir in.$locale; cd in.$locale; export LC_ALL=$locale
            for format in tsv csv jsonl gff3; do thiolscan scan $EXAMPLE --format $format --min-score 0.25 >$format; done
            thiolscan train $sites --cost 0.75 -o model; thiolscan model show model >shown
            thiolscan evaluate $sites --json --report page >figures
            thiolscan features $EXAMPLE -m model >rows; thiolscan model export model -o exported
            thiolscan model import exported -m model -o imported; thiolscan scan $EXAMPLE -m imported >again
        ) done
        diff -r in.C in.de_DE.UTF-8)script");
    refused("thiolscan scan $EXAMPLE --min-score 0,25", 2, {"--min-score", "0,25"});
}

using SlowMemory = Sandbox;

TEST_F(SlowMemory, StaysFlatOnALongStreamWithASlowReader) {
    const std::string kilobytes = ok(R"(for _ in $(seq 200); do cat $TRAIN.fasta; done |
        /usr/bin/time -f %M -o peak thiolscan scan -t 4 | (sleep 1; wc -l >rows); test $(cat rows) = 3597401; cat peak)");
    EXPECT_LT(std::stoi(kilobytes), 64'000);
}

} // namespace
} // namespace thiolscan::testing
