#include "tests/support/sandbox.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

namespace thiolscan::testing {
namespace {

using Json = nlohmann::json;
using ::testing::HasSubstr;

class Shards : public Sandbox {
protected:
    /// Scans `in` as four shards with these options.
    void scan_parts(const std::string& options = "") {
        ok("test -e in || cp $TRAIN.fasta in; for i in 1 2 3 4; do thiolscan scan in --shard $i/4 -o "
           "part{shard} " +
           options + "; done");
    }
};

TEST_F(Shards, MergeGivesTheUnshardedBytesForEveryCodec) {
    ok("cat $TRAIN.fasta{,,} >plain; thiolscan scan plain --summary -o whole.gz");
    for (const char* pack : {"cat", "gzip -1", "bgzip", "zstd", "split -b 200k --filter=zstd", "xz -0"}) {
        ok(std::string(pack) + " <plain >in");
        scan_parts();
        ok("thiolscan merge part{3,1,4,2} --summary -o merged.gz; cmp merged.gz whole.gz");
        const Json counts = Json::parse(read("whole.gz.summary.json"))["counts"];
        EXPECT_EQ(Json::parse(read("merged.gz.summary.json"))["counts"], counts) << pack;
        EXPECT_EQ(counts["cysteines"], 3 * 17'987);
        EXPECT_NEAR(Json::parse(read("part2.summary.json"))["counts"]["residues"].get<double>() /
                        counts["residues"].get<double>(),
                    0.25, 0.07)
            << pack;
    }
}

TEST_F(Shards, MergeGivesTheUnshardedBytesForEveryKindOfRow) {
    ok("cat $TRAIN.fasta{,} >in"); // so that scores tie across shards
    for (const std::string options :
         {"--top 101", "--top 99999 --format jsonl", "--format gff3 --columns all",
          "--format csv --min-score 1.5 -m glutathione,disulfide"}) {
        scan_parts(options);
        ok("thiolscan merge part* | cmp - <(thiolscan scan in " + options + ")");
    }
}

TEST_F(Shards, AShardReadsOnlyItsOwnPart) {
    ok("cat $TRAIN.fasta{,,} | bgzip >in; dd if=/dev/zero of=in bs=1 seek=300000 count=99 conv=notrunc; "
       "thiolscan scan in --shard 3/4 -o part");
    refused("thiolscan scan in --shard 1/4 -o part", 1, {"corrupt"});
    refused("head -c -9000 in >cut; thiolscan scan cut --shard 4/4 -o part", 1, {"truncated"});
    refused("thiolscan scan --shard 1/2 <in", 2, {"pipe"});
}

TEST_F(Shards, MergeRefusesWhatIsNotOneWholeJob) {
    scan_parts();
    refused("thiolscan merge part1 part3 -o out", 1, {"missing", "--array=2,4", "auto/4"});
    refused("thiolscan merge part{1,2,3,4,2} -o out", 1, {"shard 2 is repeated"});
    for (const auto& [options, cause] : {std::pair{"in -m triplet", "another model"},
                                         {"in --min-score 0", "another filter"},
                                         {"in --format gff3", "another format"},
                                         {"$EXAMPLE", "another input"}})
        refused(std::string("thiolscan scan --shard 4/4 -o other ") + options +
                    "; thiolscan merge part{1,2,3} other -o out",
                1, {cause});
    refused("thiolscan scan in --shard 4/5 -o other; thiolscan merge part{1,2,3} other -o out", 1,
            {"one of 5"});
    refused("sed -i '$d' part3; rm part1.summary.json; thiolscan merge part{1,2,3,4} -o out", 1,
            {"part3: is cut short", "part1: has no", "--array=1,3"});
    ok("test ! -e out");
}

TEST_F(Shards, ARerunSkipsOnlyWhatIsFinished) {
    scan_parts();
    const std::string rerun = "thiolscan scan in --shard 2/4 -o part2";
    EXPECT_THAT(run(rerun).err, HasSubstr("already finished"));
    for (const std::string change :
         {"sed -i '$d' part2", "sed -i '3s/^./W/' in", "echo '{' >part2.summary.json"})
        EXPECT_THAT(run(fmt::format("{}; {}", change, rerun)).err, HasSubstr("cysteines")) << change;
}

TEST_F(Shards, ResubmittingTheFirstTasksDoesNotChangeThePartition) {
    scan_parts();
    refused("rm part1*; env SLURM_ARRAY_TASK_{ID,MIN}=1 SLURM_ARRAY_TASK_{MAX,COUNT}=2 thiolscan scan in "
            "--shard auto -o part{shard}",
            2, {"auto/4"});
    ok("env SLURM_ARRAY_TASK_{ID,MIN}=1 SLURM_ARRAY_TASK_{MAX,COUNT}=2 thiolscan scan in --shard auto/4 -o "
       "part{shard}; thiolscan merge part*");
}

TEST_F(Shards, SplitKeepsTheTextInBalancedParts) {
    ok("gzip -1 <$TRAIN.fasta >in; thiolscan split in $EXAMPLE --parts 12 -o parts; zstd -dc parts/* | cmp - "
       "<(cat $TRAIN.fasta $EXAMPLE)");
    const auto sizes = cells_of(ok("for part in parts/*; do zstd -dc $part | wc -c; done"));
    ASSERT_EQ(sizes.size(), 12U);
    for (const auto& size : sizes)
        EXPECT_NEAR(std::stod(size[0]), 85'300, 8000);
    ok("thiolscan split $EXAMPLE --parts 9 -o few; thiolscan scan few/* | cmp - <(thiolscan scan $EXAMPLE)");
    refused("thiolscan split in --parts 3 -o parts", 1, {"another split"});
    refused("head -c 300000 in >cut; thiolscan split cut --parts 2 -o none", 1, {"truncated"});
    EXPECT_EQ(ok("find . -path './none/*'"), "");
}

using SlowSchedulers = Sandbox;

TEST_F(SlowSchedulers, SlurmFinishesAfterATaskIsKilledAndResubmitted) {
    if (::geteuid() != 0 || run("test -x /usr/sbin/slurmctld").status != 0)
        GTEST_SKIP() << "this needs Slurm, and root to start it";
    // The first time, task 3 is frozen while it writes, and then cancelled.
    write("program", R"(#!/bin/bash
        [[ $SLURM_ARRAY_TASK_ID == 3 && ! -e frozen ]] || exec thiolscan "$@"
        thiolscan "$@" & until [[ -s $(echo "my out.tsv.parts"/.3.zst.????????.partial) ]]; do :; done
        kill -STOP $!; echo "${SLURM_ARRAY_JOB_ID}_3" >frozen; wait)");
    write("session", R"sh(set -e; export THIOLSCAN=$PWD/program
        submit() { "$SOURCE/tools/slurm/thiolscan-sbatch" --wait --cpus-per-task=1 "$@" 4 "my out.tsv" in -m triplet; }
        submit & until [[ -s frozen ]]; do sleep 0.1; done
        scancel --signal=KILL --full "$(cat frozen)"
        if wait $! || [[ -e "my out.tsv" ]]; then exit 1; fi
        submit $(grep -o -e '--array=[0-9,-]*' "my out.tsv.parts/merge.log" | tee list))sh");
    ok(R"(for _ in $(seq 60); do cat $TRAIN.fasta; done >in; chmod +x program
          $SOURCE/tests/support/with-slurm bash session; thiolscan scan in -m triplet | cmp - "my out.tsv")");
    EXPECT_EQ(read("list"), "--array=3\n");
}

TEST_F(SlowSchedulers, SnakemakeScansAFolder) {
    if (run("command -v snakemake").status != 0)
        GTEST_SKIP() << "snakemake is not installed";
    ok(R"(mkdir proteomes; cp $EXAMPLE "proteomes/my five; \$(touch oops).faa"; gzip <$TRAIN.fasta >proteomes/train.fasta.gz; touch proteomes/notes.txt
          HOME=$PWD snakemake -s $SOURCE/tools/snakemake/Snakefile --cores 2 --config options="--top 7"
          zcat results/train.tsv.gz | cmp - <(thiolscan scan $TRAIN.fasta --top 7); test ! -e oops)");
    EXPECT_EQ(ok("ls results | wc -l"), "6\n");
}

} // namespace
} // namespace thiolscan::testing
