#include "io/text.hpp"
#include "tests/support/browser.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <thiolscan.hpp>

namespace thiolscan::testing {
namespace {

using Json = nlohmann::json;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

using Results = Sandbox;

constexpr std::string_view awkward = ">=cmd|\"a\",b;=1%\\\xFF @x\ty=1&2\nCMK\n>\nC\n";

TEST_F(Results, ColumnsUnderstandTheCommonHeaders) {
    write("in",
          ">sp|P04406|G3P_HUMAN GAPDH, liver OS=Homo sapiens OX=9606 GN=GAPDH PE=1\nMCK\n>bad\n!\n"
          ">NP_1.2 kinase [[Clostridium] scindens]\nC\n>gi|7|ref|NP_5.1| S12 [Arabidopsis thaliana]\nC\n"
          ">ENSP1.3 pep chromosome:GRCh38:1:1:9:1 gene:ENSG1.1 gene_symbol:TXN description:thioredoxin "
          "[Source:HGNC]\nC\n"
          ">ENSP2.1|ENST2.1|ENSG2.1|-|-|Mmp20-201|Mmp20|1\nC\n");
    EXPECT_EQ(ok("thiolscan scan in --skip-invalid --chunk-size 9 --columns all | cut -f6- | tr '\\t' '|'"),
              "accession|gene|organism|description|length|record|source\nP04406|GAPDH|Homo sapiens|GAPDH, "
              "liver|3|1|in\n"
              "NP_1.2||[Clostridium] scindens|kinase|1|3|in\nNP_5.1||Arabidopsis "
              "thaliana|S12|1|4|in\nENSP1.3|TXN||thioredoxin|1|5|in\nENSP2.1|Mmp20|||1|6|in\n");
}

TEST_F(Results, UsersTextStaysTextInEveryFormat) {
    write("in", awkward);
    const std::string scan = "thiolscan scan in --columns description -m glutathione,disulfide --format ";
    const auto tsv = cells_of(ok(scan + "tsv"));
    EXPECT_THAT(tsv[0],
                ElementsAre("protein", "position", "window", "glutathione_score", "glutathione_confidence",
                            "disulfide_score", "disulfide_confidence", "description"));
    EXPECT_EQ(tsv[1][0] + ' ' + tsv[1].at(7), "=cmd|\"a\",b;=1%\\\xFF @x y=1&2");

    const std::string csv = cells_of(ok(scan + "csv"))[1][0];
    EXPECT_THAT(csv, StartsWith("\"'=cmd|\"\"a\"\",b;'=1%\\\xFF\",1,'-------CMK-----,"));
    EXPECT_THAT(csv, ::testing::EndsWith(",\"'@x y=1&2\""));

    const Json row = Json::parse(cells_of(ok(scan + "jsonl"))[0][0]);
    EXPECT_EQ(row["protein"], "=cmd|\"a\",b;=1%\\\uFFFD");
    EXPECT_EQ(row["disulfide_score"], std::stod(tsv[1][5]));

    const auto gff = cells_of(ok(scan + "gff3 | tee out.gff3; gt gff3validator out.gff3 >&2"));
    EXPECT_EQ(gff[1][0], "%3Dcmd|%22a%22%2Cb%3B%3D1%25%5C%FF");
    EXPECT_THAT(gff[1].at(8), HasSubstr(";description=@x%09y%3D1%262"));
}

TEST_F(Results, TheEndingOfTheOutputChoosesTheFormatUnlessOneIsNamed) {
    ok(R"(same() { thiolscan scan $EXAMPLE -o $2 $3; zstd -dcf $2 | cmp - <(thiolscan scan $EXAMPLE --format $1); }
          same csv a.CSV; same jsonl a.jsonl.zst; same gff3 a.gff3.gz; same tsv a.csv.txt; same tsv acsv
          same tsv a.csv --format=tsv)");
    refused("thiolscan scan $EXAMPLE -o a.xlsx", 2, {"a.xlsx", ".csv"});
}

TEST_F(Results, SeveralModelsGiveEachModelsOwnColumns) {
    ok("thiolscan scan $TRAIN.fasta -m disulfide,glutathione | tail -n +2 | cmp - <(paste <(thiolscan scan "
       "$TRAIN.fasta -m disulfide) <(thiolscan scan $TRAIN.fasta | cut -f4,5) | tail -n +2)");
    refused("thiolscan scan $EXAMPLE -m triplet,triplet", 2, {"two models"});
}

TEST_F(Results, TopIsTheStartOfAStableSort) {
    ok(R"(cat $TRAIN.fasta{,} >in; thiolscan scan in --columns record | tail -n +2 | LC_ALL=C sort -s -k4,4gr >sorted
          for n in 1 333 99999; do thiolscan scan in --columns record --top $n -t 4 --chunk-size 5000 | tail -n +2 | cmp - <(head -$n sorted); done)");
}

TEST_F(Results, KnownSitesAreMarked) {
    write("known.csv",
          "Accession;Site;Label\r\np04406;C152;1\r\nP04406;156;0\r\nP62937-2;52;1\r\nACTB_HUMAN;374;1\r\n");
    EXPECT_EQ(ok("thiolscan scan $EXAMPLE --known known.csv | awk '$6 != \"no\" {print $1, $2}'"),
              "protein position\nsp|P04406|G3P_HUMAN 152\nsp|P60709|ACTB_HUMAN 374\n");
}

TEST_F(Results, AListNamesThousandsOfFiles) {
    ok(R"(mkdir in; awk '/^>/ {close(name); name = sprintf("in/%04d x", ++n)} {print >name}' $TRAIN.fasta
          ls in/* | sed 's/$/\r/' >list; ulimit -n 40; thiolscan scan --files-from list | cmp - <(thiolscan scan $TRAIN.fasta))");
}

TEST_F(Results, CodonsLieOnTheGenome) {
    write("in",
          ">plus.1\nMCCK\n>minus\nMCCK\n>phased\nCK\n>ensembl\nXCK\n>short\nMC\n>absent\nC\n>triple\nMC\n");
    const std::string expected =
        "c 103 106 plus.1:C2 + 1 3 0\nc 106 202 plus.1:C3 + 2 1,2 0,94\nc 200 302 minus:C2 - 2 1,2 0,100\nc "
        "197 200 minus:C3 - 1 3 0\n"
        "c 12 15 phased:C1 + 1 3 0\nc 12 15 ensembl:C2 + 1 3 0\nc 3 21 triple:C2 + 3 1,1,1 0,7,17\n";
    for (const bool gtf : {true, false}) {
        std::string annotation;
        const auto add = [&](std::string_view name, int start, int end, char strand, int phase) {
            annotation += fmt::format("c\tx\tCDS\t{}\t{}\t.\t{}\t{}\t{}\r\n", start, end, strand, phase,
                                      gtf ? fmt::format(R"(transcript_id "t{0}"; protein_id "{0}";)", name)
                                          : fmt::format("ID=cds-{0};Parent=rna-t{0}", name));
        };
        const int stop = gtf ? 0 : 3;
        add("plus", 101, 107, '+', 0);
        add("plus", 201, 205 + stop, '+', 2);
        add("minus", 195 - stop, 201, '-', 1);
        add("minus", 301, 305, '-', 0);
        add("phased", 11, 18 + stop, '+', 2);
        add("ensembl", 11, 18 + stop, '+', 2);
        add("short", 1, 30, '+', 0);
        add("triple", 1, 4, '+', 0);
        add("triple", 11, 11, '+', 2);
        add("triple", 21, 21 + stop, '+', 1);
        write("genes", annotation);
        const Outcome outcome = run("thiolscan scan in --format bed --genome-annotation <(gzip <genes) | cut "
                                    "-f1-4,6,10- | tr '\\t' ' '");
        EXPECT_EQ(outcome.out, expected);
        EXPECT_THAT(
            outcome.err,
            HasSubstr("1 proteins do not match the length of their CDS and were left out, such as 'short'"));
        EXPECT_THAT(outcome.err, HasSubstr("1 proteins are not in the annotation"));
    }
    refused("thiolscan scan in --format bed", 2, {"--genome-annotation"});
    refused("thiolscan scan in --format bed --genome-annotation in", 1, {"in:1:", "GFF"});
}

TEST_F(Results, TheLibraryGivesTheProgramsRows) {
    const auto rows = cells_of(ok(R"(printf '>0\nMCKWWC\n>1\n>2\nacd efc*\n' | thiolscan scan -m triplet)"));
    const Scanner scanner("triplet");
    const std::vector<ScoredSite> sites = scanner.score_all({"MCKWWC", "", "acd efc*"});
    ASSERT_EQ(sites.size() + 1, rows.size());
    for (std::size_t i = 0; i < sites.size(); ++i)
        EXPECT_THAT(rows[i + 1],
                    ElementsAre(std::to_string(sites[i].sequence), std::to_string(sites[i].position),
                                ::testing::_, fmt::format("{:.4f}", sites[i].score), sites[i].confidence));
    EXPECT_EQ(scanner.score("MCKWWC")[1].score, sites[1].score);
    const std::vector<ScoredSite> many = scanner.score_all(std::vector<std::string_view>(5000, "C"));
    EXPECT_EQ(std::pair(many.size(), many.back().sequence), std::pair(5000UL, 4999UL));
    EXPECT_TRUE(scanner.score_all({}).empty());
    EXPECT_THROW((void)scanner.score("MC?"), std::runtime_error);
    EXPECT_THROW(Scanner("absent"), std::runtime_error);
}

TEST_F(Results, HelpAndCompletionCoverEverySubcommand) {
    const std::string complete =
        R"(source <(thiolscan manual completion); try() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _thiolscan; echo "${COMPREPLY[*]}"; }; )";
    EXPECT_EQ(ok(complete + "try thiolscan model ex; try thiolscan scan x --min-c; try thiolscan scan "
                            "--format g; try thiolscan scan ''"),
              "export\n--min-confidence\ngff3\n\n");
    const std::string names = ok(complete + "try thiolscan ''");
    EXPECT_EQ(io::split_words(names).size(), 11U);
    for (const std::string_view name : io::split_words(names))
        EXPECT_THAT(ok(fmt::format("thiolscan {} --help", name)),
                    HasSubstr(fmt::format("Example:\n  thiolscan {}", name)));
}

using SlowScanReport = Browser;

TEST_F(SlowScanReport, IsSmallSortableSearchableAndSafe) {
    write("name", hostile_name);
    ok(R"(awk 'NR == FNR {name = $0; next} /^>/ {$0 = ">" name substr($0, 2) " " name} 1' name $TRAIN.fasta{,} >in
          thiolscan scan in --report page.html --top 200 -o top)");
    const auto top = cells_of(read("top"));
    EXPECT_LT(read("page.html").size(), 1'000'000U);
    EXPECT_EQ(in_page("page.html", R"js((() => {
            const scores = () => all("section:nth-of-type(2) tbody tr:not([hidden])").map((row) => row.cells[4].textContent);
            const first = scores()[0];
            all("th button")[4].click();
            const lowest = scores()[0];
            const search = all("input")[0];
            search.value = ")js" + io::to_lower(top[1][2]) +
                                       R"js(";
            search.oninput();
            return [all("figure svg").length, first, lowest, scores().includes(first), scores().length < 9, all("svg text").some((text) => text.textContent.includes("<\/script><img"))];
        })())js"),
              fmt::format("2,{},{},true,true,true", top[1][3], top[200][3]));
}

} // namespace
} // namespace thiolscan::testing
