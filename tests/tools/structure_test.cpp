#include "tests/support/browser.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace thiolscan::testing {
namespace {

using Json = nlohmann::json;
using ::testing::HasSubstr;

/// `label` is columns 13 to 27 of the record: atom, alternate location, residue, chain, number, insertion
/// code.
std::string atom(std::string_view label, double x, double y = 0, double occupancy = 1,
                 std::string_view record = "ATOM") {
    const std::string_view element = label.starts_with("ZN") ? "ZN" : label.substr(1, 1);
    return fmt::format("{:<6}    1 {:<15}   {:8.3f}{:8.3f}   0.000{:6.2f} 50.00          {:>2}\n", record,
                       label, x, y, occupancy, element);
}

/// Residues far apart, so that each shows one thing.
std::string made_up_model() {
    std::string text = "CRYST1  400.000  400.000  400.000  90.00  90.00  90.00 P 1 2 1\nMODEL        1\n";
    text += atom(" CA  CYS A   1", 20, 10) + atom(" SG  CYS A   1", 20);   // lone
    text += atom(" CA  CYS A   1A", 40, 10) + atom(" SG  CYS A   1A", 40); // bonded to the next
    text += atom(" CA  CYS A   5", 50, 10) + atom(" SG ACYS A   5", 50, 0, 0.3) +
            atom(" SG BCYS A   5", 42, 0, 0.7);
    text += atom(" CA  CYS A   6", 70, 10) + atom(" SG  CYS A   6", 70); // at the zinc
    text += atom(" CA  CYS A   7", 90, 10);                              // no sulphur
    text += atom(" CA  CSO A   8", 110, 10, 1, "HETATM") + atom(" SG  CSO A   8", 110, 0, 1, "HETATM");
    text += atom(" CA  CYS A   9", 1, 60) + atom(" SG  CYS A   9", 1, 50) + "TER\n"; // bonded across the axis
    text += atom("ZN    ZN A 101", 72.3, 0, 1, "HETATM") + "ENDMDL\nMODEL        2\n" +
            atom(" SG  CYS A   1", 0) + "ENDMDL\nEND\n";
    return text;
}

using Structure = Sandbox;

TEST_F(Structure, EachKindOfCysteineGetsItsRow) {
    write("a b.pdb", made_up_model());
    // A lone sulphur has the area of a sphere of 1.85 + 1.4 A.
    EXPECT_EQ(ok("thiolscan structure --no-pka 'a b.pdb' --write-fasta f --write-sites s | tail -n +2 | cut "
                 "-f3-8 | tr '\\t' ' ' | sed 's/ 8[0-9]\\.../ 8x/'"),
              "1 free 132.73 NA 1 CYS\n1A disulfide 8x NA 2 CYS\n5 disulfide 8x NA 6 CYS\n6 metal 132.73 NA "
              "7 CYS\n7 NA NA NA 8 CYS\n8 free 132.73 NA 9 CSO\n9 disulfide 132.73 NA 10 CYS\n");
    EXPECT_EQ(read("f"), ">a_b_A\nCCXXXCCCCC\n");
    EXPECT_EQ(ok("cut -f2- s | tr '\\t\\n' ' ;'"),
              "position label state;1 0 free;2 1 disulfide;6 1 disulfide;7 0 metal;10 1 disulfide;");
    ok(R"(for ends in 's/$/\r/' '1s/^/\xEF\xBB\xBF/'; do cmp <(sed $ends 'a b.pdb' | thiolscan structure --no-pka -) <(tr '\n' '\r' <'a b.pdb' | thiolscan structure --no-pka -); done)");
    const Json found = Json::parse(ok("thiolscan structure --no-pka 'a b.pdb' --sites s --json"));
    EXPECT_EQ(found["asa"]["sites"]["count"], 3);
    EXPECT_EQ(found["asa"]["others"]["count"], 2);
}

TEST_F(Structure, AnUnreadableFileIsNamedAndTheOthersGoOn) {
    write("good", made_up_model());
    write("bad.cif", "data_x\nloop_\n_atom_site.id\n_atom_site.x\n1\n");
    write("out", "old");
    const Outcome outcome = run("thiolscan structure --no-pka bad.cif $EXAMPLE good absent");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(cells_of(outcome.out).size(), 8U);
    for (const char* name : {"bad.cif: ", "example.fasta: has no atoms", "absent: "})
        EXPECT_THAT(outcome.err, HasSubstr(name));
    refused("thiolscan structure --no-pka good bad.cif -o out", 1, {"bad.cif"});
    EXPECT_EQ(read("out"), "old");
    refused("thiolscan structure good --propka absent", 1, {"python3-propka", "--no-pka"});
    refused("thiolscan structure good --propka false", 1, {"good: ", "false failed"});
}

TEST_F(Structure, ASignalDuringPropkaLeavesNoFolder) {
    write("good", made_up_model());
    write("propka", "#!/bin/sh\ntouch model.pka\nkill $PPID\n");
    EXPECT_EQ(run("chmod +x propka; mkdir tmp; TMPDIR=tmp thiolscan structure good --propka ./propka").status,
              143);
    EXPECT_EQ(ok("ls -A tmp"), "");
}

class RealStructures : public SharedData {
protected:
    std::string rows(const std::string& arguments, const std::string& fields) {
        return ok(fmt::format(
            "cd $SHARED/structures; thiolscan structure {} | tail -n +2 | cut -f{} | tr '\\t\\n' ' ;'",
            arguments, fields));
    }
};

TEST_F(RealStructures, CyclophilinHasTheToolsOwnValues) {
    EXPECT_EQ(rows("2cpl.pdb.gz", "2-6"),
              "A 52 free 3.98 9.44;A 62 free 0.00 12.49;A 115 free 0.03 11.08;A 161 free 1.01 11.43;");
}

TEST_F(RealStructures, FormatsStatesAndModelsAreUnderstood) {
    EXPECT_EQ(rows("1aki.pdb.gz", "2-"), rows("1aki.cif.gz", "2-"));
    EXPECT_THAT(rows("1ert.pdb.gz", "3,4,6"), HasSubstr("73 disulfide NA;"));
    EXPECT_THAT(rows("--no-pka 4at1.pdb.gz", "2-4"),
                HasSubstr("B 109 metal;B 114 metal;B 138 metal;B 141 metal;"));
    EXPECT_EQ(rows("--no-pka 1egf.pdb.gz", "3"), "6;14;20;31;33;42;");
    EXPECT_THAT(rows("--no-pka AF-P32791.pdb.gz 7gsa.cif.gz", "3,9"),
                ::testing::AllOf(HasSubstr("9 62.15;"), HasSubstr("215 NA;")));
}

TEST_F(RealStructures, AreasAreThoseOfTheFreesasaCommand) {
    ok(R"(for name in 1aki 1egf 1ppn 2hnp AF-P32791; do
              zcat $SHARED/structures/$name.pdb.gz >one.pdb
              diff <(thiolscan structure --no-pka one.pdb | tail -n +2 | cut -f5) <(freesasa --radii=naccess --format=pdb one.pdb | awk '$3 == "SG" {print substr($0, 61, 6) + 0}' | xargs printf '%.2f\n')
          done)");
}

TEST_F(RealStructures, SitesArePlacedBySequenceAndCopiesCountOnce) {
    // Actin is numbered otherwise in 1atn; 1u8f has four copies of GAPDH, and refers to an old UniProt
    // numbering.
    write("sites", "P04406,152\nP62937,52\nP62937,161\nP60709,374\n");
    const auto placed = [&](const std::string& options) {
        const Json found =
            Json::parse(ok("thiolscan structure --no-pka $SHARED/structures/{1u8f,2cpl,1atn,1aki}.pdb.gz "
                           "--sites sites --json " +
                           options));
        std::string text;
        for (const Json& cysteine : found["cysteines"])
            text += fmt::format("{}{} ", cysteine["position"].get<int>(), cysteine["label"] == 1 ? '+' : '-');
        return text;
    };
    EXPECT_EQ(placed(""), "152+ 156- 247- 52+ 62- 115- 161+ ");
    EXPECT_EQ(placed("--fasta $EXAMPLE"), "152+ 156- 247- 52+ 62- 115- 161+ 17- 217- 257- 272- 285- 374+ ");
}

TEST_F(RealStructures, AFolderBecomesTrainingData) {
    ok("thiolscan structure --no-pka $SHARED/structures/* --write-fasta f --write-sites s; thiolscan train f "
       "--sites s --recipe disulfide-potential --folds 3 -o m");
}

using SlowStructureReport = Browser;

TEST_F(SlowStructureReport, HasCurvesAndBoxes) {
    write("model", made_up_model());
    write("name", "<img src=x onerror=window.attacked=1>.pdb");
    ok(R"sh(cp model "$(cat name)"; thiolscan structure --no-pka ./*.pdb --write-sites s; thiolscan structure --no-pka ./*.pdb --sites s --report page.html)sh");
    EXPECT_EQ(
        in_page("page.html",
                R"([all("figure svg").length, all("td").some((cell) => cell.textContent.includes("<img"))])"),
        "2,true");
}

} // namespace
} // namespace thiolscan::testing
