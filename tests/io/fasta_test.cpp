#include "io/fasta/ledger.hpp"
#include "io/text.hpp"
#include "tests/support/made_up.hpp"
#include "tests/support/sandbox.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <set>

namespace thiolscan::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using namespace std::string_literals;

class Fasta : public Sandbox {
public:
    /// `ID=SEQUENCE ` for each record, or the error. It must be the same at every chunk size.
    std::string parsed(const std::string& text, io::FastaOptions options = {}) {
        const std::string file = write("in.fa", text);
        std::set<std::string> results;
        for (const std::size_t size : {std::size_t{1}, std::size_t{7}, std::size_t{64}, options.chunk_size}) {
            options.chunk_size = size;
            warnings.clear();
            std::string result;
            const std::string error = error_of([&] {
                const io::Proteins proteins = io::read_fasta(
                    file, options, [&](std::string_view warning) { warnings.emplace_back(warning); });
                for (std::size_t i = 0; i < proteins.size(); ++i)
                    result += fmt::format("{}={} ", proteins.id(i), proteins.sequence(i));
            });
            results.insert(error == "no error" ? result : error);
        }
        EXPECT_EQ(results.size(), 1U) << text;
        return *results.begin();
    }

    std::vector<std::string> warnings;
};

TEST_F(Fasta, EveryWayOfSavingGivesTheCleanResult) {
    for (const char* text :
         {">a x\nMKCV\n>b\nCWL\n", ">a x\nmkcv\n>b\ncWl\n", ">a x\r\nMK\r\nCV\r\n>b\r\nCWL\r\n",
          ">a x\rMKCV\r>b\rCWL\r", "\xEF\xBB\xBF>a\nMKCV\n\xEF\xBB\xBF>b\nCWL\n",
          "\n \n>a\n\nMK\n\nCV\n\n>b\nCWL\n\n", "; one\n# two\n>a\n;>c\nMK\n#C\nCV\n>b\nCWL\n;end",
          ">a\n  1 MK CV 4\n>b\n\tC W L\n", "> a\nMKCV\n>\tb\nCWL\n", ">a\tx >y; z\nMKCV\n>b ;\nCWL\n",
          ">a\nMKCV\n>b\nCWL", ">a\nMKCV*\n>b\nCWL.\n", ">a\nMKCV\n*\n>b\nCWL*  \n",
          ">a\n--MK-CV-\n>b\nC--WL*-\n", "  >a\nMKCV\n >b\nCWL\n", ">a caf\xE9\nMKCV\n>b\xC2\xA0x\nCWL\n"})
        EXPECT_EQ(parsed(text), "a=MKCV b=CWL ") << text;
}

TEST_F(Fasta, OddLettersKeepTheirPlace) {
    EXPECT_EQ(parsed(">a\nuOXBZJ*.C\n"), "a=UOXBZJ*.C ");
}

TEST_F(Fasta, AZeroByteInAHeaderIsJudgedAlikeAtEveryChunkSize) {
    EXPECT_EQ(parsed("; note\n>\0a\nC\n>b"s), "\0a=C b= "s);
}

TEST_F(Fasta, EmptyRecordsAndRepeatedIdsPass) {
    EXPECT_EQ(parsed(">a\n>a\nC\n>\n\n>;\n>z"), "a= a=C = ;= z= ");
    EXPECT_EQ(parsed(""), "");
    EXPECT_EQ(parsed("\n# nothing\n"), "");
}

TEST_F(Fasta, FaultsNameTheLineAndTheCause) {
    const std::vector<std::array<std::string, 3>> cases{
        {">a\nMK\n>b\nMK\nC@V\n", ":5:", "invalid character '@' in column 2"},
        {">a\r\nMK\r\nC;V\r\n", ":3:", "';'"},
        {">a\rMK\r>b\rC?\r", ":4:", "'?'"},
        {">a\nMK>b\nC\n", ":2:", "joined"},
        {">a\nMK\xC2\xA0\n", ":2:", "0xC2"},
        {">a\nMK\0C\n"s, ":2:", "0x00"},
        {"\nmy proteins\n>a\nMK\n", ":2:", "before the first"},
        {">a\nM-K\nC.V\n", ":3:", "ambiguous"},
        {"@read\nACGT\n+\n>III\n", ":1:", "FASTQ"},
        {"\xFF\xFE>\0a\0\n\0"s, ":1:", "UTF-16"},
        {">\0a\0\n\0M\0"s, ":1:", "UTF-16"},
        {"\n<!DOCTYPE html>\n<html>404</html>\n", ":1:", "HTML"},
        {">\x8B\x08\x08 name\0 packed"s, ":1:", "binary"},
        {"PK\x03\x04 x", ":1:", "zip"}};
    for (const auto& [text, line, cause] : cases)
        EXPECT_THAT(parsed(text), AllOf(HasSubstr("in.fa" + line), HasSubstr(cause)));
}

TEST_F(Fasta, NucleotidesAreJudgedOnHundredsOfResidues) {
    Random random = seeded(1);
    const std::string protein = ">p\n" + random_sequence(random, 300) + "\n";
    const std::string gene = ">g\n" + random_sequence(random, 300, "acgtn") + "\n";
    std::string reads;
    for (int i = 0; i < 10; ++i)
        reads += ">r\n" + random_sequence(random, 30, "ACGU") + "\n";
    EXPECT_THAT(parsed(protein + gene), AllOf(HasSubstr("in.fa:3:"), HasSubstr("nucleotides")));
    EXPECT_THAT(parsed(reads), HasSubstr("nucleotides"));
    EXPECT_THAT(parsed(gene + reads, {.assume_protein = true}), ::testing::StartsWith("g="));
    EXPECT_EQ(parsed(">p\nGATTACA\n"), "p=GATTACA ");
    EXPECT_THAT(parsed(">p\n" + random_sequence(random, 400, "GC") + "\n"), ::testing::StartsWith("p="));
}

TEST_F(Fasta, SkippingReportsEachBadRecordOnce) {
    EXPECT_EQ(parsed("title\n>a\nC\n>b\nC!\nC!\n>c\nW\n>d\n-.\n", {.skip_invalid = true}), "a=C c=W ");
    EXPECT_THAT(warnings,
                ElementsAre(HasSubstr(":1:"), HasSubstr(":5: skipped record 'b'"), HasSubstr(":10:")));
    EXPECT_THAT(parsed("only text\n", {.skip_invalid = true}), HasSubstr("before the first"));
    EXPECT_THAT(parsed("@read\nACGT\n+\n>III\n", {.skip_invalid = true}), HasSubstr("FASTQ"));
}

TEST_F(Fasta, ARecordMayHaveSixtyFourMebibytes) {
    const auto with_record_of = [&](std::size_t size) {
        return write("big.fa", ">a\nC\n>big\n" + std::string(size - 6, 'L') + "\n>z\nC?\n>y\nW\n");
    };
    const io::Warn note = [&](std::string_view warning) { warnings.emplace_back(warning); };
    EXPECT_EQ(io::read_fasta(with_record_of(io::largest_record), {.skip_invalid = true}, note).size(), 3U);
    for (const std::size_t excess : {1U, 3'000'000U}) {
        const std::string file = with_record_of(io::largest_record + excess);
        EXPECT_THAT(error_of([&] { io::read_fasta(file, {}, {}); }),
                    HasSubstr("big.fa:3: record 'big': over the limit of 64 MiB"));
        warnings.clear();
        EXPECT_EQ(fasta_of(io::read_fasta(file, {.skip_invalid = true}, note)), ">a\nC\n>y\nW\n");
        EXPECT_THAT(warnings, ElementsAre(HasSubstr(":3:"), HasSubstr(":6:")));
    }
}

RC_GTEST_FIXTURE_PROP(Fasta, DecorationChangesNothing, (std::uint32_t seed)) {
    Random random = seeded(seed);
    const io::Proteins proteins = awkward_proteins(random, 5);
    const std::string end = std::array{"\n", "\r\n", "\r"}[random.below(3)];
    const std::array<std::string, 6> extras{" ", "12", "-", end, end + end, end + "; x > y" + end};
    std::string text;
    std::string expected;
    for (std::size_t i = 0; i < proteins.size(); ++i) {
        text += fmt::format(">{}{}", proteins.header(i), end);
        for (const char residue : proteins.sequence(i))
            text += (random.below(40) == 0 ? extras[random.below(extras.size())] : "") +
                    (random.below(2) == 0 ? std::string{residue} : io::to_lower({&residue, 1}));
        text += std::array{"", "*"}[random.below(2)] + end;
        expected += fmt::format("{}={} ", proteins.id(i), proteins.sequence(i));
    }
    RC_ASSERT(parsed(text) == expected);
}

} // namespace
} // namespace thiolscan::testing
