// Runs the commands of the manual: each page's blocks marked `sh`, in order, in a folder that has `data/`,
// `build/` and a stand-in for each file that the reader is meant to bring.
#include "io/stream/text_file.hpp"
#include "io/text.hpp"
#include "tests/support/sandbox.hpp"

namespace thiolscan::testing {
namespace {

std::string blocks_of(const std::string& page, const std::string& language) {
    const std::string text = io::read_file(source_path(page + ".md"));
    std::string blocks;
    bool inside = false;
    for (const std::string_view line : io::split(text, '\n')) {
        if (line.starts_with("```"))
            inside = line == "```" + language;
        else if (inside)
            blocks += std::string(line) + '\n';
    }
    EXPECT_NE(blocks, "") << page;
    return blocks;
}

constexpr const char* stand_ins = R"(
    ln -s $SOURCE/data data; ln -s $BUILD build
    ln -s $TRAIN.fasta proteins.fasta; ln -s $TRAIN.fasta chains.fasta; gzip <$EXAMPLE >proteome.fasta.gz
    tr '\t' , <data/glutathione/literature.sites.tsv >my-sites.csv
    awk -v OFS='\t' 'NR == 1 {print "protein", "position", "state"; next}
        {print $1, $2, $3 ? "disulfide" : NR % 9 ? "free" : "metal"}' data/glutathione/literature.sites.tsv >states.tsv
    (echo protein location; cut -f1 states.tsv | uniq | awk 'NR > 1 {print $1, NR % 2 ? "extracellular" : "intracellular"}') >locations.tsv
    printf '>p\nMC\n' >proteins.fa; printf 'c\tx\tCDS\t1\t6\t.\t+\t0\tprotein_id "p";\n' | gzip >genes.gtf.gz
)";

class SlowManual : public Sandbox, public ::testing::WithParamInterface<std::string> {};

TEST_P(SlowManual, CommandsRun) {
    ok(stand_ins + blocks_of(GetParam(), "sh"));
}

INSTANTIATE_TEST_SUITE_P(SlowPages, SlowManual,
                         ::testing::Values("README", "docs/scanning", "docs/models", "docs/training",
                                           "docs/audit", "docs/first-paper", "docs/clusters", "docs/motifs"),
                         [](const auto& test) {
                             std::string name = test.param.substr(test.param.find('/') + 1);
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

using SlowExample = Sandbox;

TEST_F(SlowExample, OfTheLibraryCompilesAndRuns) {
    write("main.cpp", blocks_of("docs/library", "cpp"));
    EXPECT_EQ(
        ok(R"(c++ -std=c++17 -I$SOURCE/engine/api main.cpp -L$BUILD/engine -lthiolscan -Wl,-rpath,$BUILD/engine
                    ./a.out | cut -d' ' -f1)"),
        "26\n");
}

TEST_F(SlowExample, RowsOfTheReadmeAreTheProgramsOwn) {
    write("shown", blocks_of("README", "text"));
    ok("thiolscan scan $EXAMPLE >rows; tr -s ' ' '\\t' <shown | cmp - <(head -4 rows)");
}

using SlowStructuresPage = SharedData;

TEST_F(SlowStructuresPage, CommandsRun) {
    ok(R"(mkdir pdb; cp $SHARED/structures/{1aki.cif,1as5.cif,1egf,1ert,1p5f,1ppn,2cpl,AF}*gz pdb
          ln -s pdb/2cpl.pdb.gz .; mkdir models; zcat pdb/AF-*.gz >models/one.pdb
          thiolscan structure --no-pka pdb/*.gz --write-fasta proteins.fasta --write-sites states >/dev/null
          awk -v OFS='\t' 'NR > 1 {print $1, $2, NR % 2}' states >sites.tsv
       )" +
       blocks_of("docs/structures", "sh"));
}

} // namespace
} // namespace thiolscan::testing
