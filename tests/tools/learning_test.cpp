#include "tests/support/browser.hpp"
#include "tests/support/made_up.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace thiolscan::testing {
namespace {

using Json = nlohmann::json;
using ::testing::HasSubstr;

class Learning : public Sandbox {
protected:
    void SetUp() override {
        Sandbox::SetUp();
        const Dataset data = planted(Signal::motif, 40);
        write("p.fa", fasta_of(data.proteins));
        write("s.tsv", table_of(data));
    }

    Json evaluated(const std::string& options) {
        return Json::parse(ok("thiolscan evaluate p.fa --sites s.tsv --json " + options));
    }
};

TEST_F(Learning, ResultsDependOnTheSeedButNotOnThreadsOrRowOrder) {
    ok(R"((head -1 s.tsv; tail -n +2 s.tsv | sort -r) >r.tsv
          for job in train "evaluate --compare classifiers --json"; do
              thiolscan $job p.fa --sites s.tsv --select 5,71 --budget 16 -t 1 -o a
              thiolscan $job p.fa --sites r.tsv --select 5,71 --budget 16 -t 7 -o b
              thiolscan $job p.fa --sites s.tsv --select 5,71 --budget 16 --seed 2 -o c
              cmp a b; if cmp -s a c; then exit 1; fi
          done)");
}

TEST_F(Learning, JsonHasEveryMeasureInsideItsInterval) {
    const Json figures = evaluated("--encoding physicochemical --scores scores");
    for (const char* key : {"auc", "within_protein_auc", "average_precision", "specificity", "precision",
                            "sensitivity", "f1", "mcc", "accuracy"}) {
        EXPECT_LE(figures["intervals"][key][0], figures[key]) << key;
        EXPECT_GE(figures["intervals"][key][1], figures[key]) << key;
    }
    EXPECT_NEAR(std::stod(ok("awk 'NR > 1 {right += ($6 > 0) == $3} END {print right / (NR - 1)}' scores")),
                figures["accuracy"], 1e-5);
}

TEST_F(Learning, EachComparisonHasThePapersRows) {
    for (const auto& [comparison, rows] :
         {std::pair{"encodings", 8U}, {"windows", 7U}, {"kernels", 3U}, {"classifiers", 3U}}) {
        const Json variants =
            evaluated(std::string("--budget all --protocol paper --compare ") + comparison)["variants"];
        EXPECT_EQ(variants.size(), rows);
        for (const Json& variant : variants)
            EXPECT_GT(variant["auc"], variant["permuted_labels"]["auc"]) << comparison;
    }
    EXPECT_THAT(ok("thiolscan evaluate p.fa --sites s.tsv --protocol paper"), HasSubstr("Permuted labels"));
}

TEST_F(Learning, AFinishedModelKnowsItsTrainingProteins) {
    ok("head -101 s.tsv >some.tsv; thiolscan train p.fa --sites some.tsv -o m");
    const Json figures = evaluated("-m m");
    EXPECT_EQ(figures["proteins_in_training"], 25);
    EXPECT_EQ(figures["not_in_training"]["sites"], 60);
    EXPECT_THAT(ok("thiolscan evaluate p.fa --sites s.tsv -m m"), HasSubstr("25 of the 40 test proteins"));
}

// The classes are of one size, so balanced weights are svm-train's own.
TEST_F(Learning, TrainingAgreesWithSvmTrainAndItsModelsCanBeImported) {
    for (const auto& [ours, theirs] :
         {std::pair{"linear", "-t 0"}, {"polynomial", "-t 1 -r 1"}, {"rbf", "-t 2"}}) {
        ok(fmt::format("thiolscan train p.fa --sites s.tsv -o m --encoding physchem+pairs --select 30 "
                       "--budget all --cost 2 --gamma 0.1 --kernel {}",
                       ours));
        const auto expected = cells_of(ok("thiolscan scan p.fa -m m"));
        for (const char* order : {"sort -s -k1,1", "sort -s -k1,1 -r"}) {
            const auto rows = cells_of(ok(fmt::format(R"(
                paste <(tail -n +2 s.tsv | cut -f3) <(thiolscan features p.fa -m m | cut -c3-) | {} >rows
                svm-train -q {} -c 2 -g 0.1 rows trained; thiolscan model import trained -m m -o imported
                thiolscan scan p.fa -m imported)",
                                                      order, theirs)));
            ASSERT_EQ(rows.size(), expected.size());
            for (std::size_t i = 1; i < rows.size(); ++i)
                ASSERT_NEAR(std::stod(rows[i][3]), std::stod(expected[i][3]), 5e-3) << ours << ' ' << order;
        }
    }
    refused("thiolscan scan p.fa -m imported --min-confidence low", 2, {"no confidence thresholds"});
    EXPECT_EQ(ok("thiolscan model import trained -m m --fasta p.fa --sites s.tsv -o set; thiolscan scan p.fa "
                 "-m set --min-confidence high | wc -l"),
              "85\n");
    refused("head -n -1 trained >cut; thiolscan model import cut -m m -o x", 1, {"cut", "truncated"});
    refused("head -c -4 trained >cut; thiolscan model import cut -m m -o x", 1, {"cut", "truncated"});
    refused("thiolscan model import trained --encoding composition -o x", 1, {"trained:", "1 to 20"});
}

TEST_F(Learning, HopelessRequestsGetAClearMessage) {
    refused("head -13 s.tsv >few; thiolscan train p.fa --sites few -o m", 1, {"too few groups", "--folds"});
    refused("grep -vP '\\t1\\tg' s.tsv >zeros; thiolscan evaluate p.fa --sites zeros", 1, {"only one class"});
    refused("thiolscan train p.fa --sites s.tsv -o m --classifier knn", 2, {"no model file"});
    refused("thiolscan train p.fa --sites s.tsv -o m --kernel linear --budget 9", 2, {"budget"});
    refused("thiolscan train p.fa --sites s.tsv -o s.tsv", 2, {"also an input"});
    refused("thiolscan evaluate p.fa --sites s.tsv -m triplet --window 9", 2, {"finished model"});
    refused("thiolscan evaluate p.fa --sites s.tsv -o x --report ./x", 2, {"same place"});
    refused("thiolscan features p.fa --encoding bayes", 2, {"train a model"});
    EXPECT_EQ(ok("ls -A"), "few\np.fa\ns.tsv\nzeros\n");
}

TEST_F(Learning, AnAuditSaysWhyAControlDoesNotApply) {
    const Json found =
        Json::parse(ok("thiolscan audit p.fa --sites s.tsv --encoding triplets --budget all --json"));
    for (const char* control :
         {"native", "shuffled", "permuted_labels", "protein_only", "detectability_only"})
        EXPECT_TRUE(found["controls"][control]["accuracy"].is_number()) << control;
    EXPECT_THAT(found["not_applicable"].value("pairs.3", ""), HasSubstr("adjacent"));
    EXPECT_THAT(found["not_applicable"].value("other_residues.A", ""), HasSubstr("no positives"));
    EXPECT_THAT(found["not_applicable"].value("locations", ""), HasSubstr("--locations"));
}

using SlowReports = Browser;

TEST_F(SlowReports, EvaluationAndAuditAreDrawnAndNamesStayText) {
    const Dataset data = planted(Signal::composition, 40);
    write("name", hostile_name);
    write("plain.fa", fasta_of(data.proteins));
    write("plain.tsv", table_of(data));
    ok(R"(rename() { awk 'NR == FNR {name = $0; next} /^>/ {$0 = ">" name substr($0, 2)} /^p[0-9]/ {$0 = name $0} 1' name $1; }
          rename plain.fa >p.fa; rename plain.tsv >s.tsv
          awk 'NR > 1 {print $1 "\t" ($3 ? "extracellular" : $1)}' s.tsv >where.tsv
          thiolscan evaluate p.fa --sites s.tsv --compare kernels --report evaluation.html
          thiolscan audit p.fa --sites s.tsv --recipe disulfide-potential --locations where.tsv --report audit.html)");
    const std::string summary =
        R"([all("figure svg").length, all("a[download$='.svg']").filter((a) => decodeURIComponent(a.href).includes("<path")).length,
                                    all("td").some((cell) => cell.textContent.startsWith("<\/script><img/src")), performance.getEntriesByType("resource").length])";
    EXPECT_EQ(in_page("evaluation.html", summary), "6,6,true,0");
    EXPECT_EQ(in_page("audit.html", summary), "6,6,true,0");
}

using SlowModels = Sandbox;

TEST_F(SlowModels, TheDefaultModelIsReproducedByItsCommand) {
    // Byte for byte with AVX2 or AVX-512 and the same libraries; elsewhere rounding moves the fitted vectors
    // a little.
    const std::string difference = ok(R"(thiolscan train $TRAIN.fasta --sites $TRAIN.sites.tsv -o m
        diff <(thiolscan model show m | grep -E '^(recipe|training)') <(thiolscan model show glutathione | grep -E '^(recipe|training)')
        paste <(thiolscan scan $TRAIN.fasta -m m) <(thiolscan scan $TRAIN.fasta) | awk '{sum += ($4 - $9) ^ 2} END {print sqrt(sum / NR)}')");
    EXPECT_LT(std::stod(difference), 0.03);
    EXPECT_GT(std::stod(ok("thiolscan model show m | awk '/^AUC/ {print $2}'")), 0.78);
    EXPECT_GT(std::stod(ok("thiolscan model show m | awk '/^Within/ {print $3}'")), 0.76);
}

using SlowDisulfides = SharedData;

TEST_F(SlowDisulfides, TheSecondPapersFiguresHold) {
    const std::string data = " $SHARED/disulfide/chains.fasta --sites $SHARED/disulfide/chains.states.tsv ";
    const Json found = Json::parse(ok("thiolscan audit --recipe disulfide-potential --json --locations "
                                      "$SHARED/disulfide/chains.location.tsv" +
                                      data));
    EXPECT_NEAR(found["controls"]["native"]["accuracy"], 0.715, 0.01);
    EXPECT_NEAR(found["controls"]["shuffled"]["accuracy"], 0.70, 0.015);
    EXPECT_NEAR(found["other_residues"]["G"]["accuracy"], 0.69, 0.02);
    EXPECT_NEAR(found["pairs"]["3"]["accuracy"], 0.58, 0.01);
    EXPECT_GT(found["locations"]["compositions"]["extracellular"]["all positive"], 0.95);
    EXPECT_EQ(std::ranges::max(found["ligand_distances"].get<std::vector<double>>()),
              found["ligand_distances"][2]);
    EXPECT_GT(Json::parse(ok("thiolscan evaluate --recipe disulfide --json" + data))["accuracy"], 0.82);
    ok("thiolscan train --recipe disulfide-potential -o m" + data +
       "; cmp <(thiolscan scan $EXAMPLE -m m) <(thiolscan scan $EXAMPLE -m disulfide-potential)");
}

} // namespace
} // namespace thiolscan::testing
