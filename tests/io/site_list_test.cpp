#include "io/sites/clusters.hpp"
#include "io/sites/site_list.hpp"
#include "tests/support/sandbox.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace thiolscan::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

/// `PROTEIN:POSITION` and `+`, `-` or `?` for each row, or the error.
std::string summary(const std::function<std::vector<io::SiteRow>()>& read) {
    std::string text;
    const std::string error = error_of([&] {
        for (const io::SiteRow& row : read())
            text += row.problem.empty()
                        ? fmt::format("{}:{}{} ", row.protein, row.position,
                                      std::string_view("-+?")[static_cast<std::size_t>(row.label)])
                        : fmt::format("line {}: {} ", row.line, row.problem);
    });
    return error == "no error" ? text : error;
}

std::string parsed(std::string_view text, const io::SiteOptions& options = {}) {
    return summary([&] { return io::parse_site_list(text, "sites", options); });
}

TEST(SiteTable, EveryWayOfSavingGivesTheCleanResult) {
    for (const char* text :
         {"protein\tposition\tlabel\nP1\t152\t1\nP2\t7\t0\n",
          "\xEF\xBB\xBFProtein;Position;Label\r\nP1;152;1\r\nP2;7;0\r\n;;\r\n",
          "protein,position,label\rP1,152,1\rP2,7,0",
          "sep=;\nTable S1: protein position "
          "list;;\n\n\"PROTEIN\";\"POSITION\";\"LABEL\"\n\"P1\";\"152,0\";\"TRUE\"\n\n\"P2\";\"7\";"
          "\"FALSE\"\n",
          ",Note,Site,UniProt ID,class\n1,\"a, \"\"b\"\"\nc\",Cys152,P1,yes\n2,5\" long,C7,P2,No\n",
          "# from the screen\nprotein   position  label\n P1  152  +1\n# gone\nP2  7  -1\n",
          "protein, position, label\nP1 , cys-152 , 1.0\nprotein,position,label\nP2\xC2\xA0, 7.0 , 0.0\n",
          "Accession number;Residue;Modified residue;Class\nP1;C;Cys152;1\nP2;C;Cys7;0\n",
          "P1\t152\t1\nP2\t7\t0\n"})
        EXPECT_EQ(parsed(text), "P1:152+ P2:7- ") << text;
}

TEST(SiteTable, PositivesMayComeAloneAndSeveralToACell) {
    EXPECT_EQ(parsed("accession\tsites\nP1\tC152; C156\nP2\t7, 9\n"), "P1:152+ P1:156+ P2:7+ P2:9+ ");
    EXPECT_EQ(parsed("P1,152\n"), "P1:152+ ");
}

TEST(SiteTable, WhatIsAmbiguousIsNamed) {
    EXPECT_THAT(parsed("protein\tposition\nP1\t1,234\nP1\t1.000\nP1\tK5\n"),
                AllOf(HasSubstr("line 2: '1,234'"), HasSubstr("line 3: '1.000'"), HasSubstr("line 4: 'K5'")));
    EXPECT_THAT(parsed("protein\tposition\tlabel\nP1\t5\t0.7\nP1\t6\t\n"),
                AllOf(HasSubstr("line 2: the label '0.7'"), HasSubstr("line 3: the label ''")));
    EXPECT_THAT(parsed("protein,position,SSG\nP1,5,1\nP1,6,0\n"), HasSubstr("'SSG' looks like labels"));
    EXPECT_THAT(parsed("protein,position,Position\nP1,5,6\n"), HasSubstr("two columns"));
    EXPECT_THAT(parsed("protein,position\nP1,5\n\"P2,6\nP3,7\n"), HasSubstr("sites:3: a quote"));
    EXPECT_THAT(parsed("gene,place\nP1,5\n"), HasSubstr("'protein' and 'position'"));
    EXPECT_THAT(parsed("protein,position\n"), HasSubstr("no sites"));
}

TEST(SiteTable, DbPtmNeedsAChoiceOnlyAmongSeveralModifications) {
    const std::string one =
        "G3P_HUMAN\tP04406\t152\tGlutathionylation\t22555962;24333276\tNSLKIISNASCTTNCLAPLAK\n";
    const std::string two = one + "\tP1\t9\tS-nitrosylation\t-\t--MSTVHEILCKLSLEGDHST\n";
    EXPECT_EQ(parsed(one), "P04406:152+ ");
    EXPECT_THAT(parsed(two), HasSubstr("--feature: 'Glutathionylation', 'S-nitrosylation'"));
    EXPECT_EQ(parsed(two, {.feature = "s-nitrosylation"}), "P1:9+ ");
}

TEST(SiteTable, StatesGiveEitherDefinitionOfBonded) {
    const std::string table = "protein\tposition\tstate\nP\t1\tdisulfide\nP\t2\tmetal\nP\t3\tfree\n";
    EXPECT_EQ(parsed(table), "P:1+ P:2- P:3- ");
    EXPECT_EQ(parsed(table, {.feature = "bound"}), "P:1+ P:2+ P:3- ");
}

constexpr std::string_view new_layout = R"(ID   A_HUMAN   Reviewed;
AC   P1; Q9;
AC   Q8;
FT   MOD_RES         27
FT                   /note="S-glutathionyl
FT                   cysteine; alternate"
FT                   /evidence="ECO:0000269|PubMed:1"
FT   MOD_RES         P1-2:31
FT                   /note="S-glutathionyl cysteine"
FT                   /evidence="ECO:0000250"
FT   MUTAGEN         40
FT                   /note="C->S: no S-glutathionyl cysteine"
FT                   /evidence="ECO:0000269"
FT   DISULFID        27..30
FT                   /evidence="ECO:0007744|PDB:1ABC"
FT   DISULFID        ?..55
FT                   /evidence="ECO:0000255"
//
)";

constexpr std::string_view old_layout = R"(ID   A_HUMAN   Reviewed;
AC   P1;
FT   MOD_RES      27     27       S-glutathionyl cysteine.
FT   MOD_RES      31     31       S-glutathionyl cysteine (By
FT                                similarity).
FT   DISULFID     27     30
FT   DISULFID     55     55       Interchain (Potential).
//
)";

constexpr std::string_view gff =
    "##gff-version 3\n"
    "P1\tUniProtKB\tModified residue\t27\t27\t.\t.\t.\tNote=S-glutathionyl%20cysteine%3B "
    "alternate;evidence=ECO:0000269\t\n"
    "P1\tUniProtKB\tModified residue\t31\t31\t.\t.\t.\tNote=S-glutathionyl cysteine;evidence=ECO:0000250\n"
    "P1\tUniProtKB\tDisulfide bond\t27\t30\t.\t.\t.\tevidence=ECO:0000269\n"
    "P1\tUniProtKB\tDisulfide bond\t55\t55\t.\t.\t.\t\n";

TEST(UniProt, BothLayoutsAndGffAgree) {
    EXPECT_EQ(parsed(new_layout), "P1:27+ P1-2:31? ");
    EXPECT_EQ(parsed(old_layout), "P1:27+ P1:31? ");
    EXPECT_EQ(parsed(gff, {.any_evidence = true}), "P1:27+ P1:31+ ");
    for (const std::string_view text : {new_layout, old_layout, gff}) {
        EXPECT_EQ(parsed(text, {.feature = "DISULFID"}), "P1:27+ P1:30+ P1:55? ");
        EXPECT_THAT(parsed(text, {.feature = "S-nitrosocysteine"}), HasSubstr("has no 'S-nitrosocysteine'"));
    }
    EXPECT_THAT(parsed(old_layout.substr(0, 90)), HasSubstr("truncated"));
}

TEST_F(SharedData, RealUniProtFilesAreRead) {
    const auto read = [](const char* name, const io::SiteOptions& options) {
        return summary([&] { return io::read_site_list(shared_path(name), options); });
    };
    EXPECT_EQ(read("uniprot/P25373_GLRX1_YEAST.abridged.txt", {}), "P25373:27+ ");
    EXPECT_THAT(read("uniprot/multi_ex.txt", {"DISULFID"}),
                AllOf(HasSubstr("P00750:41+ P00750:71+"), HasSubstr("P00750:127?")));
    EXPECT_THAT(read("uniprot/multi_ex.gff", {"DISULFID"}),
                AllOf(HasSubstr("P00750:41+ P00750:71+"), HasSubstr("P00750:127?")));
}

TEST(Clusters, MmseqsAndCdHitAgree) {
    for (const char* text :
         {"a\ta\na\tb\nc\tc\n",
          ">Cluster 0\r\n0\t9aa, >a... *\r\n1\t8aa, >b... at 91.00%\r\n>Cluster 1\r\n0\t9aa, >c... *\r\n"}) {
        const std::vector<io::ClusterMember> members = io::parse_clusters(text, "clusters");
        ASSERT_EQ(members.size(), 3U);
        EXPECT_EQ(members[1].protein, "b");
        EXPECT_TRUE(members[0].cluster == members[1].cluster && members[1].cluster != members[2].cluster);
        EXPECT_TRUE(members[0].representative && !members[1].representative);
    }
}

} // namespace
} // namespace thiolscan::testing
