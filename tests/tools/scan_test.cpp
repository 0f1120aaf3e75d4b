#include "tests/support/libsvm_oracle.hpp"
#include "tests/support/sandbox.hpp"

#include <gmock/gmock.h>

namespace thiolscan::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

using Scan = Sandbox;

constexpr std::string_view header = "protein\tposition\twindow\tscore\tconfidence\n";

TEST_F(Scan, WritesRowsAndAClosingLine) {
    const Outcome outcome = run(R"(printf '>sp|X|Y text\ncuMKC\n' | thiolscan scan)");
    EXPECT_THAT(
        outcome.out,
        ContainsRegex(
            std::string(header) +
            "sp\\|X\\|Y\t1\t-------CUMKC---\t-?[0-9]\\.[0-9]{4}\t[a-z]+\nsp\\|X\\|Y\t5\t---CUMKC-------\t"));
    EXPECT_THAT(outcome.err, ContainsRegex("1 proteins, 2 cysteines, [0-2] candidates .* s\n"));
    EXPECT_EQ(run("thiolscan scan --quiet $EXAMPLE").err, "");
    EXPECT_EQ(ok("thiolscan scan -"), header);
}

TEST_F(Scan, FilesPipesAndCodecsGiveTheSameRows) {
    ok(R"(thiolscan scan $TRAIN.fasta >all
          awk '/^>/ {n++} {print >(n <= 600 ? "a" : n <= 1200 ? "b" : "c")}' $TRAIN.fasta
          gzip <a >a.txt; zstd <c >c.gz
          bgzip <b | thiolscan scan a.txt - <(cat c.gz) | cmp - all
          head -c -1 a >a.cut; thiolscan scan a.cut b c | cmp - all)");
}

TEST_F(Scan, CompressedOutputIsTheSameAtAnyThreadCountAndChunkSize) {
    ok(R"(cat $TRAIN.fasta{,,,} >in; thiolscan scan in >plain
          for ending in gz zst; do
              thiolscan scan in -t 1 -o one.$ending; thiolscan scan in -t 5 --chunk-size 999 -o many.$ending
              cmp one.$ending many.$ending
          done
          gzip -dc one.gz | cmp - plain; zstd -dc one.zst | cmp - plain)");
}

TEST_F(Scan, FiltersSelectRowsByWhatIsPrinted) {
    ok(R"(thiolscan scan $TRAIN.fasta >all; least=$(awk 'NR == 5 {print $4}' all)
          thiolscan scan $TRAIN.fasta --min-score $least | cmp - <(awk -v least=$least 'NR == 1 || $4 >= least' all)
          thiolscan scan $TRAIN.fasta --min-score -0.25 | cmp - <(awk 'NR == 1 || $4 >= -0.25' all)
          thiolscan scan $TRAIN.fasta --min-confidence medium | cmp - <(grep -E '(confidence|medium|high)$' all))");
}

TEST_F(Scan, ConfidenceFollowsTheModelsThresholds) {
    const auto thresholds =
        cells_of(ok(R"(thiolscan model show glutathione | awk '/^threshold/ {print $2 "\t" $3}')"));
    ASSERT_EQ(thresholds.size(), 3U);
    for (const auto& row : cells_of(ok("thiolscan scan $TRAIN.fasta | tail -n +2"))) {
        std::string expected = "none";
        for (const auto& threshold : thresholds)
            expected = std::stod(row[3]) >= std::stod(threshold[1]) ? threshold[0] : expected;
        ASSERT_EQ(row[4], expected) << row[3];
    }
}

TEST_F(Scan, ExportAndFeaturesReproduceTheScoresInLibsvm) {
    for (const auto& model : cells_of(ok("thiolscan model list | cut -d' ' -f1"))) {
        const LibsvmModel oracle(ok("thiolscan model export " + model[0]));
        const auto features = parse_libsvm_rows(ok("thiolscan features $EXAMPLE -m " + model[0]));
        const auto rows = cells_of(ok("thiolscan scan $EXAMPLE -m " + model[0]));
        ASSERT_EQ(rows.size(), features.size() + 1);
        for (std::size_t i = 0; i < features.size(); ++i)
            EXPECT_NEAR(std::stod(rows[i + 1][3]), oracle.decide(features[i]), 1e-4) << model[0];
    }
}

TEST_F(Scan, WrongUsageExitsWithTwo) {
    refused("thiolscan", 2, {"subcommand"});
    refused("thiolscan model", 2, {"export"});
    refused("thiolscan scan --frobnicate", 2, {"--frobnicate"});
    refused("thiolscan scan -t 0", 2, {"--threads"});
    refused("thiolscan scan --min-score 0,5", 2, {"--min-score", "0,5"});
    refused("thiolscan scan --min-score nan", 2, {"--min-score"});
    refused("thiolscan scan --min-confidence sure", 2, {"low, medium, high"});
    refused("thiolscan scan --simd mmx", 2, {"portable"});
    refused("thiolscan features --encoding triplets --window 14", 2, {"odd"});
    refused("thiolscan features -m triplet --encoding pairs", 2, {"either"});
    EXPECT_THAT(ok("thiolscan scan --help"), HasSubstr("Example:"));
}

TEST_F(Scan, AProgressBarShowsOnATerminal) {
    const std::string slow = "(cat $TRAIN.fasta; sleep 0.4; cat $TRAIN.fasta) | thiolscan scan -o out";
    EXPECT_THAT(ok("script -qec '" + slow + "' /dev/null"), HasSubstr("MB read"));
    EXPECT_THAT(run(slow).err, ::testing::Not(HasSubstr("MB read")));
}

TEST_F(SharedData, TheHumanProteomeIsScannedWhole) {
    EXPECT_EQ(ok("thiolscan scan $SHARED/proteomes/human.fasta.gz | wc -l"), "243934\n");
}

TEST_F(SharedData, OrdinaryFastaFilesGiveARowForEachCysteine) {
    ok(R"(for file in $SHARED/fasta/*; do
              [[ $file != *.nu ]] || continue
              rows=$(thiolscan scan $file | tail -n +2 | wc -l)
              test $rows = $(zcat -f $file | grep -av '[>#]' | tr -cd Cc | wc -c)
          done)");
    refused("thiolscan scan $SHARED/fasta/biopython_lupine.nu", 1, {"lupine.nu:1:", "nucleotides"});
    EXPECT_THAT(
        cells_of(ok("thiolscan scan $SHARED/fasta/seqkit_empty_id_and_seq.fa | cut -f1 | paste -s"))[0],
        ElementsAre("protein", "s3", "s10", "s11"));
}

} // namespace
} // namespace thiolscan::testing
