#include "engine/dataset/groups.hpp"
#include "engine/dataset/load.hpp"
#include "tests/support/made_up.hpp"
#include "tests/support/sandbox.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace thiolscan::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class Loading : public Sandbox {
protected:
    /// `RECORD:POSITION`, the label and the group for each example, or the error.
    std::string loaded(const std::string& table, DatasetOptions options = {}) {
        options.fasta = write(
            "in.fa", ">sp|P04406|G3P_HUMAN "
                     "x\nMCKCA\n>sp|P04406-2|G3P_HUMAN\nWWCWC\n>NP_1.2\nDCDDC\n>twice\nAC\n>twice\nCA\n");
        options.sites = write("sites", table);
        std::string text;
        const std::string error = error_of([&] {
            const LoadedDataset data =
                load_dataset(options, [&](std::string_view warning) { warnings_ += warning; });
            for (const Example& example : data.examples)
                text += fmt::format("{}:{}{}{} ", example.protein, example.site.position(),
                                    example.label ? '+' : '-', example.group);
        });
        return error == "no error" ? text : error;
    }

    std::string warnings_;
};

TEST_F(Loading, AProteinGoesByItsIdAccessionOrEntryName) {
    for (const char* name : {"sp|P04406|G3P_HUMAN", "P04406", "p04406", "G3P_HUMAN", "tr|P04406|OLD_NAME"})
        EXPECT_EQ(loaded(fmt::format("protein,position\n{},2\n", name)), "0:2+0 0:4-0 ") << name;
    EXPECT_EQ(loaded("protein,position\nNP_1,5\nP04406-2,3\nP04406-2,3\n"), "1:3+0 1:5-0 2:2-1 2:5+1 ");
    EXPECT_THAT(loaded("protein,position\nNP_1.3,5\n"), HasSubstr("unknown protein"));
}

TEST_F(Loading, ListedNegativesAreTheOnlyOnes) {
    EXPECT_EQ(loaded("protein,position,label,group\nP04406,2,1,x\nNP_1,2,0,x\n"), "0:2+0 2:2-0 ");
    EXPECT_EQ(loaded("protein,position\nP04406,2\n", {.all_proteins = true}),
              "0:2+0 0:4-0 1:3-1 1:5-1 2:2-2 2:5-2 3:2-3 4:1-4 ");
    EXPECT_THAT(loaded("protein,position,label\nP04406,2,0\n"), HasSubstr("only one class"));
}

TEST_F(Loading, InvalidRowsAreListedOrDroppedAndCounted) {
    const std::string table = "protein,position,label\nP04406,2,1\nP04406,4,0\nP04406,3,1\nQ9,1,1\nNP_1,2,"
                              "1\nNP_1,2,0\nNP_1,99,1\ntwice,1,1\n";
    const auto listed =
        AllOf(HasSubstr("6 of 8 rows"), HasSubstr("sites:4: position 3 of P04406 is K"),
              HasSubstr("sites:5: unknown protein 'Q9'"), HasSubstr("sites:6: conflicting"),
              HasSubstr("sites:8: NP_1 has no position 99"), HasSubstr("sites:9: 'twice' is ambiguous"));
    EXPECT_THAT(loaded(table), listed);
    EXPECT_EQ(loaded(table, {.reading = {.skip_invalid = true}}), "0:2+0 0:4-0 ");
    EXPECT_THAT(warnings_, listed);
}

TEST_F(Loading, CountingFromZeroIsRecognisedAndNeverSkipped) {
    EXPECT_THAT(loaded("protein,position\nP04406,1\nNP_1,4\n", {.reading = {.skip_invalid = true}}),
                HasSubstr("0-based"));
}

TEST_F(Loading, ClustersJoinProteinsAndCanThinThem) {
    const std::string table = "protein,position\nP04406,2\nP04406-2,3\nNP_1,2\n";
    const std::string clusters = write("c", "NP_1.2\tP04406\nNP_1.2\tNP_1.2\nP04406-2\tP04406-2\n");
    EXPECT_EQ(loaded(table, {.clusters = clusters}), "0:2+0 0:4-0 1:3+1 1:5-1 2:2+0 2:5-0 ");
    EXPECT_EQ(loaded(table, {.clusters = clusters, .one_per_cluster = true}), "1:3+0 1:5-0 2:2+1 2:5-1 ");
    EXPECT_THAT(loaded(table, {.clusters = write("c", "NP_1.2\tNP_1.2\n")}),
                HasSubstr("2 labelled proteins are in no cluster"));
}

RC_GTEST_PROP(Relatives, ShareAGroupUpToThreeDifferences, (std::uint32_t seed)) {
    Random random = seeded(seed);
    const std::string window = random_sequence(random, 7) + 'C' + random_sequence(random, 7);
    std::string other = window;
    const std::size_t differences = random.below(7);
    const std::vector<std::size_t> places = random.permutation(14);
    for (const std::size_t place : std::span(places).first(differences))
        other[place + place / 7] = 'X';
    io::Proteins proteins;
    proteins.add("a", window);
    proteins.add("b", other);
    Examples examples{{site_at(proteins, 0, 7), 0, 0, true}, {site_at(proteins, 1, 7), 1, 0, false}};
    Relatives relatives(2);
    relatives.join_by_windows(examples);
    relatives.assign(examples);
    RC_ASSERT((examples[0].group == examples[1].group) == (differences <= 3));
}

} // namespace
} // namespace thiolscan::testing
