#include "tests/support/sandbox.hpp"

#include <gmock/gmock.h>

namespace thiolscan::testing {
namespace {

using Motifs = Sandbox;

TEST_F(Motifs, MatchesOverlapAndCoverACysteineUnlessAllAreAsked) {
    write("in", ">a\nACAACCAC\n>b\nawwa*\n");
    const auto rows = [&](const std::string& options) {
        return ok("thiolscan motifs in " + options + " | tail -n +2 | cut -f1-3,5 | tr '\\t\\n' ' ;'");
    };
    EXPECT_EQ(rows("--pattern 'C-x(0,2)-C'"), "a 2 5 CAAC;a 5 6 CC;a 5 8 CCAC;a 6 8 CAC;");
    EXPECT_EQ(rows("--pattern 'cx(0,2)c' --longest"), "a 2 5 CAAC;a 5 8 CCAC;a 6 8 CAC;");
    EXPECT_EQ(rows("--pattern '<A-x'"), "a 1 2 AC;");
    EXPECT_EQ(rows("--pattern '<A-x' --pattern 'W-A>' --all"), "a 1 2 AC;b 1 2 AW;b 3 4 WA;");
    refused("thiolscan motifs in --pattern 'C-[AB'", 2, {"column 6"});
    refused("thiolscan motifs in", 2, {"--pattern"});
}

// The peptides and patterns are those that the paper prints.
TEST_F(Motifs, TheFivePeptidesOfTableFourFindTheirFourMotifs) {
    write("in", ">ck\nHLGYVLTCPSNLGTG\n>gapdh\nKIVSNASCTTNCLAP\n>p50\nGMRFRYKCEGRSAGS\n>"
                "p65\nGFRFRYVCEGPSHGG\n>papain\nNQGSCGSCWAFSAVV\n");
    write("sites", "ck,8\ngapdh,8\np50,8\np65,8\npapain,8\n");
    write("dat", "ID   A; PATTERN.\nAC   PS00112;\nPA   C-P-x(0,1)-[ST]-N-[ILV]-G-T.\n//\nID   B; "
                 "PATTERN.\nAC   PS00071;\nPA   [ASV]-S-C-[NT]-T-{S}-x-[LIM].\n//\n"
                 "ID   C; PATTERN.\nAC   PS01204;\nPA   F-R-Y-x-C-E-G.\n//\nID   D; PATTERN.\nAC   "
                 "PS00139;\nPA   Q-{V}-x-{DE}-[GE]-{F}-C-[YW]-{DN}-x-[STAGC]-[STAGCV].\n//\n");
    write("go", "!version\nPROSITE:PS00112 > GO:kinase activity ; GO:0016301\nPROSITE:PS00112 A > "
                "GO:transferase activity ; GO:0016772\n");
    EXPECT_EQ(ok("thiolscan motifs in --prosite dat | cut -f1,4 | tr '\\t\\n' ' ;'"),
              "protein motif;ck PS00112;gapdh PS00071;p50 PS01204;p65 PS01204;papain PS00139;");
    EXPECT_EQ(ok("thiolscan motifs in --prosite dat --sites sites --prosite2go go | tail -n +2 | sort | cut "
                 "-f1,3-6,9 | tr '\\t' ' '"),
              "PS00071 1 1 5 2 \nPS00112 1 0 5 2 GO:0016301 kinase activity; GO:0016772 transferase "
              "activity\nPS00139 1 0 5 2 \nPS01204 2 0 5 2 \n");
}

TEST_F(SharedData, AllPrositePatternsAgreeWithFuzzpro) {
    // fuzzpro has no `>` inside brackets.
    ok(R"(head -1500 $TRAIN.fasta >in; grep -v 'G>\]' $SHARED/prosite/prosite_1309_patterns.dat | awk '/^AC/ {id = $2} /^PA/ {print "ID   " id "\nAC   " id "\n" $0 "\n//"}' >dat
          awk '/^AC/ {sub(/;/, ""); print ">" $2} /^PA/ {sub(/\.$/, ""); print $2}' dat >patterns
          fuzzpro -auto -stdout -rformat excel in -pattern @patterns | awk '$2 ~ /^[0-9]/ {print $1, $2, $3, substr($6, 1, 7)}' | sort -u >theirs
          thiolscan motifs in --prosite dat --all | awk 'NR > 1 {print $1, $2, $3, $4}' | sort >ours
          test $(wc -l <ours) -gt 3000; diff ours theirs)");
    EXPECT_THAT(run("thiolscan motifs $EXAMPLE --prosite <(cat $SHARED/prosite/excerpt_*)").err,
                ::testing::HasSubstr("15 patterns read; 6 profiles skipped"));
}

} // namespace
} // namespace thiolscan::testing
