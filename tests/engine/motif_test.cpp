#include "engine/motif/matcher.hpp"
#include "engine/motif/motifs.hpp"
#include "engine/statistics.hpp"
#include "tests/support/made_up.hpp"
#include "tests/support/sandbox.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <regex>

namespace thiolscan::testing {
namespace {

using ::testing::HasSubstr;

/// A random pattern, and the same as a regular expression for the residues of one match. There, `<` and `>`
/// stand for the ends of the protein.
std::pair<std::string, std::string> random_pattern(Random& random) {
    const bool at_start = random.below(8) == 0;
    std::string pattern = at_start ? "<" : "";
    std::string regex = at_start ? "<" : "<?";
    const std::size_t count = 1 + random.below(5);
    for (std::size_t i = 0; i < count; ++i) {
        const std::string letters = random_sequence(random, 1 + random.below(2), "ACDW");
        const std::size_t kind = random.below(4);
        const std::size_t least = i == count / 2 ? 1 + random.below(2) : random.below(3);
        const std::size_t most = least + random.below(2) * random.below(5);
        pattern += fmt::format("{}{}({},{})", i > 0 ? "-" : "",
                               std::array{letters.substr(0, 1), std::string("x"), '[' + letters + ']',
                                          '{' + letters + '}'}[kind],
                               least, most);
        regex += fmt::format("{}{{{},{}}}",
                             std::array{letters.substr(0, 1), std::string("[A-Z]"), '[' + letters + ']',
                                        "[^<>" + letters + ']'}[kind],
                             least, most);
    }
    const std::size_t ending = std::min<std::size_t>(random.below(8), 2);
    return {pattern + std::array{">", "-[W>].", ""}[ending],
            regex + std::array{">", "(W>?|>)", ">?"}[ending]};
}

RC_GTEST_PROP(Matcher, FindsWhatRegularExpressionsFind, (std::uint32_t seed)) {
    Random random = seeded(seed);
    io::Proteins proteins;
    for (int i = 0; i < 3; ++i)
        proteins.add("", random_sequence(random, random.below(16), "ACDWX"));
    std::vector<Motif> motifs;
    std::vector<std::array<std::size_t, 4>> expected;
    for (std::size_t motif = 0; motif < 3; ++motif) {
        const auto [pattern, text] = random_pattern(random);
        motifs.push_back({"", "", Pattern::parse(pattern)});
        const std::regex regex(text);
        for (std::size_t protein = 0; protein < proteins.size(); ++protein) {
            const std::string_view sequence = proteins.sequence(protein);
            for (std::size_t start = 0; start < sequence.size(); ++start)
                for (std::size_t end = start + 1; end <= sequence.size(); ++end)
                    if (std::regex_match(fmt::format("{}{}{}", start == 0 ? "<" : "",
                                                     sequence.substr(start, end - start),
                                                     end == sequence.size() ? ">" : ""),
                                         regex))
                        expected.push_back({protein, start, motif, end});
        }
    }
    std::ranges::sort(expected);

    const Matcher matcher(motifs);
    std::vector<std::array<std::size_t, 4>> found;
    for (std::size_t from = 0, step = 1 + random.below(100); from < proteins.residues.size(); from += step)
        matcher.find(proteins, from, from + step, [&](const MotifMatch& match) {
            for (const std::size_t end : match.ends)
                found.push_back({match.protein, match.start, match.motif, end});
        });
    RC_ASSERT(found == expected);
}

TEST(Pattern, AnErrorPointsAtThePlace) {
    EXPECT_THAT(error_of([] { Pattern::parse("C-x(2-C"); }),
                HasSubstr("column 6: expected ')'\n  C-x(2-C\n       ^"));
    for (const auto& [text, column] : {std::pair{"", 1},
                                       {"C--C", 3},
                                       {"C-[AB", 6},
                                       {"C-[]", 4},
                                       {"C(3,2)", 6},
                                       {"C>-A", 3},
                                       {"[G>]-A", 6},
                                       {"A-<C", 3},
                                       {"C-", 3},
                                       {"x(0,3)", 7},
                                       {"x(99999999999)", 15}})
        EXPECT_THAT(error_of([&] { Pattern::parse(text); }), HasSubstr(fmt::format("column {}:", column)))
            << text;
}

TEST(Prosite, PatternsSpanLinesAndProfilesAreCounted) {
    const io::Prosite prosite =
        io::parse_prosite("CC   x\r\n//\r\nID   A; PATTERN.\r\nAC   PS1;\r\nPA   C-x-\r\nPA   "
                          "[C.\r\n//\r\nID   B; MATRIX.\r\nAC   PS2;\r\nMA   x\r\n//\r\n",
                          "p.dat");
    EXPECT_EQ(prosite.profiles, 1U);
    EXPECT_THAT(error_of([&] { motifs_of(prosite, "p.dat"); }),
                HasSubstr("p.dat:5: PS1: bad pattern at column 7"));
    EXPECT_THAT(error_of([] { io::parse_prosite("ID   A; PATTERN.\nPA   C-x-C", "p.dat"); }),
                HasSubstr("truncated"));
}

using Statistics = Sandbox;

TEST_F(Statistics, AgreeWithSciPy) {
    if (run("/usr/bin/python3 -c 'import scipy'").status != 0)
        GTEST_SKIP() << "SciPy is not installed";
    const auto values = cells_of(ok(R"(/usr/bin/python3 -c '
from scipy.stats import f_oneway, fisher_exact
print(*f_oneway([3.98, 0.03, 44.2, 13.4], [0, 1.01, 0.5, 6.2, 2.2]), sep="\t")
print(*(fisher_exact([[a, m - a], [b, n - b]])[1] for a, m, b, n in [(6, 219, 1, 901), (0, 9, 0, 9), (3, 6, 3, 6), (40, 3216, 900, 14771)]), sep="\t")')"));
    const Anova anova =
        one_way_anova(std::array{3.98, 0.03, 44.2, 13.4}, std::array{0.0, 1.01, 0.5, 6.2, 2.2});
    const std::vector<std::vector<double>> ours{{anova.f, anova.p},
                                                {fisher_exact(6, 219, 1, 901), fisher_exact(0, 9, 0, 9),
                                                 fisher_exact(3, 6, 3, 6),
                                                 fisher_exact(40, 3216, 900, 14771)}};
    for (std::size_t row = 0; row < ours.size(); ++row)
        for (std::size_t i = 0; i < ours[row].size(); ++i)
            EXPECT_NEAR(ours[row][i] / std::stod(values.at(row).at(i)), 1, 1e-7);
    EXPECT_THAT(
        false_discovery_rates(std::array{0.04, 0.01, 0.03, 1.0}),
        ::testing::Pointwise(::testing::DoubleNear(1e-12), std::array{0.16 / 3, 0.04, 0.16 / 3, 1.0}));
}

} // namespace
} // namespace thiolscan::testing
