#include "engine/encoding/feature_space.hpp"
#include "engine/model/scorer.hpp"
#include "engine/train/fit.hpp"
#include "engine/train/sampling.hpp"
#include "engine/train/selection.hpp"
#include "engine/train/train.hpp"
#include "tests/support/made_up.hpp"

#include <gmock/gmock.h>

#include <map>

namespace thiolscan::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::Pointwise;
using Values = std::map<std::string, double>;

Values features_of(const FeatureSpace& features, const Site& site) {
    Values values;
    features.rows({&site, 1}).for_each(0, [&](std::size_t column, double value) {
        if (const std::string& name = features.names()[column]; value != 0)
            values[name.substr(name.find(':') + 1)] = value;
    });
    return values;
}

TEST(Encodings, HaveThePapersDimensions) {
    const Dataset data = planted(Signal::none, 4);
    std::vector<std::size_t> dimensions;
    for (const Encoding* encoding : all_encodings())
        if (encoding->in_paper)
            dimensions.push_back(learn_features(data.examples, {&encoding, 1}, 15, 0).names().size());
    EXPECT_THAT(dimensions, ::testing::ElementsAre(10, 10, 30, 300, 20, 400, 8000, 4200));
}

TEST(Encodings, CountWhatStandsInTheWindow) {
    io::Proteins proteins;
    proteins.add("", "KACAKXW");
    const auto of = [&](std::string_view name) {
        return features_of(FeatureSpace::raw(parse_encodings(name), 7), site_at(proteins, 0, 2));
    };
    EXPECT_EQ(of("triplets"), (Values{{"KAC", 1}, {"ACA", 1}, {"CAK", 1}}));
    EXPECT_EQ(of("reduced-triplets"), (Values{{"CAK", 2}, {"ACA", 1}}));
    EXPECT_EQ(of("pairs"), (Values{{"KA", 1}, {"AC", 1}, {"CA", 1}, {"AK", 1}}));
    EXPECT_EQ(of("binary"), (Values{{"K-2", 1}, {"A-1", 1}, {"C0", 1}, {"A+1", 1}, {"K+2", 1}}));
    EXPECT_EQ(of("composition"), (Values{{"A", 2}, {"C", 1}, {"K", 2}}));
    EXPECT_EQ(of("reduced-composition"), (Values{{"polar", 2},
                                                 {"neutral", 2},
                                                 {"hydrophobic", 1},
                                                 {"aliphatic", 2},
                                                 {"base", 2},
                                                 {"sulphur", 1}}));
    EXPECT_EQ(of("physicochemical")["charge"], 2);
    EXPECT_NEAR(of("physicochemical")["mass"], 2 * 89.09 + 2 * 146.19 + 121.15, 1e-3);
}

TEST(Selection, LearnsProfilesRangesAndTheStrongestFeatures) {
    const Dataset data = planted(Signal::motif, 100);
    const auto learned = [&](std::string_view name, std::size_t select) {
        return learn_features(data.examples, parse_encodings(name), 15, select);
    };
    EXPECT_THAT(
        learned("reduced-triplets", 3).names(),
        ::testing::ElementsAre("reduced-triplets:CDW", "reduced-triplets:CKW", "reduced-triplets:DCK"));
    EXPECT_EQ(learned("context,pairs", 4).names().size(), 76U + 4U);

    Values bayes = features_of(learned("bayes", 0), data.examples[0].site);
    EXPECT_NEAR(bayes["positive-1"], 1, 1e-6);
    EXPECT_LT(bayes["negative-1"], 0.15);

    const Rows rows = learned("physicochemical", 0).rows(sites_of(data.examples));
    EXPECT_NEAR(std::ranges::min(rows.dense), 0, 1e-12);
    EXPECT_NEAR(std::ranges::max(rows.dense), 1, 1e-12);
}

TEST(Sampling, KeepsSoManyNegativesForEachPositiveOfTheProtein) {
    Examples examples;
    for (std::uint32_t protein = 0; protein < 3; ++protein)
        for (std::uint32_t i = 0; i < 7; ++i)
            examples.push_back({{}, protein, protein, i < protein});
    std::vector<int> negatives(3);
    const Examples sampled = sample_negatives(examples, 3, 1);
    for (const Example& example : sampled)
        negatives[example.protein] += example.label ? 0 : 1;
    EXPECT_THAT(negatives, ::testing::ElementsAre(0, 3, 5));
    EXPECT_EQ(count_positives(sampled), 3U);
}

TEST(Fit, ABudgetAndACommitteeStayCloseToTheWholeMachine) {
    const Dataset data = planted(Signal::composition, 300);
    Learner learner{{.encodings = {&encodings::context}}};
    const std::vector<double> whole = learner.predict(data.examples, data.examples);

    learner.recipe.budget = 32;
    const Predictor budgeted = learner.fit(data.examples);
    EXPECT_EQ(budgeted.machine.vectors.size(), 32U);
    EXPECT_EQ(Scorer(budgeted).kernel_name(), "8-bit");
    const std::vector<double> scores = Scorer(budgeted).score(sites_of(data.examples));
    const double squares =
        std::transform_reduce(scores.begin(), scores.end(), whole.begin(), 0.0, std::plus{},
                              [](double a, double b) { return (a - b) * (a - b); });
    EXPECT_LT(std::sqrt(squares / static_cast<double>(scores.size())),
              0.15); // the scores are about 1 in size

    learner.recipe.budget = 0;
    learner.largest = 500;
    const std::vector<double> committee = learner.predict(data.examples, data.examples);
    std::size_t agreements = 0;
    for (std::size_t i = 0; i < whole.size(); ++i)
        agreements += (committee[i] > 0) == (whole[i] > 0) ? 1U : 0U;
    EXPECT_NE(committee, whole);
    EXPECT_GT(agreements, whole.size() * 95 / 100);
}

TEST(Fit, TheSearchChoosesTheSettingThatWorks) {
    const Dataset data = planted(Signal::motif, 60);
    const Learner learner{
        {.encodings = {&encodings::pairs}, .gamma = {{50, false}, {0.05, false}, {80, false}}}};
    EXPECT_EQ(learner.tuned(data.examples).recipe.gamma, (std::vector<Tunable>{{0.05, false}}));
}

TEST(Fit, APolynomialConvergesOnFeaturesFarFromTheOrigin) {
    const Dataset data = planted(Signal::none, 400);
    const Predictor predictor =
        Learner{{.encodings = parse_encodings("bi-profile-bayes"), .kernel = KernelType::polynomial}}.fit(
            data.examples);
    const std::vector<double> scores = Scorer(predictor).score(sites_of(data.examples));
    const auto within = [&](double margin) {
        std::size_t count = 0;
        for (std::size_t i = 0; i < scores.size(); ++i)
            count += (data.examples[i].label ? scores[i] : -scores[i]) < margin ? 1U : 0U;
        return count;
    };
    // At the optimum, the support vectors are the sites on or within the margin of 1.
    EXPECT_LE(within(0.995), predictor.machine.vectors.size());
    EXPECT_GE(within(1.005), predictor.machine.vectors.size());
}

TEST(Thresholds, LeaveTheStatedShareOfNegativesBelow) {
    Examples examples(101, Example{});
    std::vector<double> scores(examples.size());
    std::iota(scores.begin(), scores.end(), 1);
    examples.back().label = true;
    EXPECT_THAT(thresholds_from(examples, scores),
                Pointwise(DoubleNear(1e-9), Thresholds{80.0001, 90.0001, 95.0001}));
}

} // namespace
} // namespace thiolscan::testing
