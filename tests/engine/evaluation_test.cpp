#include "engine/audit/verdict.hpp"
#include "engine/evaluate/cross_validation.hpp"
#include "engine/evaluate/experiment.hpp"
#include "engine/model/built_in.hpp"
#include "tests/support/made_up.hpp"
#include "tests/support/sandbox.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace thiolscan::testing {
namespace {

using ::testing::HasSubstr;

Result evaluated(const Examples& examples, const Recipe& recipe, const Protocol& protocol = {}) {
    Progress progress;
    return cross_validate_recipe(examples, recipe, protocol, {}, progress).result;
}

TEST(Metrics, MatchAWorkedExample) {
    const Examples examples{{{}, 0, 0, true}, {{}, 0, 0, false}, {{}, 0, 0, false},
                            {{}, 1, 1, true}, {{}, 1, 1, false}, {{}, 2, 2, true}};
    const Metrics metrics = measure(examples, std::vector<double>{3, 2, -1, -2, -2, 1});
    EXPECT_DOUBLE_EQ(metrics.auc, 5.5 / 9);
    EXPECT_DOUBLE_EQ(metrics.within_protein_auc, 0.75);
    EXPECT_DOUBLE_EQ(metrics.average_precision, (1 + 2.0 / 3 + 0.5) / 3);
    for (const double value : {metrics.specificity, metrics.precision, metrics.sensitivity, metrics.f1,
                               metrics.accuracy, 2 * metrics.mcc})
        EXPECT_DOUBLE_EQ(value, 2.0 / 3);
}

TEST(Metrics, CopiesWithinAGroupDoNotNarrowTheInterval) {
    Random random = seeded(1);
    Examples single;
    Examples copied;
    std::vector<double> scores;
    std::vector<double> copied_scores;
    for (std::uint32_t group = 0; group < 400; ++group) {
        single.push_back({{}, group, group, group % 2 == 0});
        scores.push_back(uniform(random));
        copied.insert(copied.end(), 9, single.back());
        copied_scores.insert(copied_scores.end(), 9, scores.back());
    }
    const Intervals intervals = bootstrap(single, scores, 1);
    // Under the null, the AUC of 200 against 200 has a standard error of 0.029.
    EXPECT_NEAR(intervals.high.auc - intervals.low.auc, 2 * 1.96 * 0.029, 0.015);
    EXPECT_NEAR(bootstrap(copied, copied_scores, 1).low.auc, intervals.low.auc, 1e-9);
}

RC_GTEST_PROP(Folds, KeepGroupsTogetherAndShareOutBothLabels, (std::uint32_t seed)) {
    Random random = seeded(seed);
    Examples examples;
    for (std::uint32_t group = 0; group < 200; ++group)
        for (std::size_t i = 0, size = 1 + random.below(group == 0 ? 100 : 10); i < size; ++i)
            examples.push_back({{}, group, group, random.below(5) == 0});
    const Folds folds = checked_folds(examples, 5, seed);
    for (std::size_t i = 1; i < examples.size(); ++i)
        RC_ASSERT((examples[i].group != examples[i - 1].group || folds.of[i] == folds.of[i - 1]));
    for (std::size_t fold = 0; fold < 5; ++fold) {
        const Examples test = folds.split(examples, fold).test;
        RC_ASSERT(std::abs(static_cast<double>(count_positives(test)) /
                               static_cast<double>(count_positives(examples)) -
                           0.2) < 0.03);
        RC_ASSERT(std::abs(static_cast<double>(test.size()) / static_cast<double>(examples.size()) - 0.2) <
                  0.03);
    }
}

TEST(Leakage, AFoldsScoresDoNotDependOnItsOwnLabels) {
    const Dataset data = planted(Signal::none, 60);
    const Folds folds = checked_folds(data.examples, 3, 1);
    Examples flipped = data.examples;
    for (std::size_t i = 0; i < flipped.size(); ++i)
        flipped[i].label = flipped[i].label != (folds.of[i] == 0);
    const Learner learner{{.encodings = {all_encodings().begin(), all_encodings().end()},
                           .select = {10, 50},
                           .cost = {{1}, {4}},
                           .budget = 8,
                           .negatives_per_positive = 1}};
    Progress progress;
    const std::vector<double> before = cross_validate(data.examples, folds, {&learner, 1}, progress);
    const std::vector<double> after = cross_validate(flipped, folds, {&learner, 1}, progress);
    for (std::size_t i = 0; i < before.size(); ++i)
        EXPECT_EQ(before[i] == after[i], folds.of[i] == 0) << i;
}

TEST(Leakage, PermutedLabelsGiveChanceForEveryEncoding) {
    const Dataset data = planted(Signal::motif, 150);
    for (const Encoding* encoding : all_encodings()) {
        // One 95% interval in twenty misses by chance, so the AUCs and half-widths of three permutations are
        // averaged.
        double distance = 0;
        double half_width = 0;
        for (const std::uint64_t seed : {1U, 2U, 3U}) {
            const Evaluation permuted = evaluated(permute_labels(data.examples, seed),
                                                  {.encodings = {encoding}, .select = {8}, .seed = seed})
                                            .actual;
            distance += permuted.metrics.auc - 0.5;
            half_width += (permuted.intervals.high.auc - permuted.intervals.low.auc) / 2;
        }
        EXPECT_LT(std::abs(distance), half_width) << encoding->name;
        if (encoding->in_paper) {
            EXPECT_GT(
                evaluated(data.examples, {.encodings = {encoding}, .select = {8}}).actual.intervals.low.auc,
                0.6)
                << encoding->name;
        }
    }
}

TEST(Leakage, ThePapersProtocolFindsSkillInRandomLabels) {
    Dataset data = planted(Signal::none, 59);
    data.examples.resize(233); // the paper's numbers
    for (std::size_t i = 0; i < data.examples.size(); ++i)
        data.examples[i].label = i < 75;
    const Recipe recipe{.encodings = {&encodings::reduced_triplets}, .select = {71}};
    const Result leaky = evaluated(data.examples, recipe, {.paper = true});
    EXPECT_GT(leaky.actual.metrics.auc, 0.8);
    EXPECT_GT(leaky.permuted.value_or(Evaluation{}).metrics.auc, 0.8);
    EXPECT_LT(evaluated(data.examples, recipe).actual.metrics.auc, 0.6);
}

TEST(Classifiers, AllFindAPlantedMotif) {
    const Dataset data = planted(Signal::motif, 40);
    const Recipe base{.encodings = {&encodings::binary}};
    for (const Recipe& recipe :
         {base.with(Classifier::knn, {}), base.with(Classifier::forest, {}),
          base.with(Classifier::potential, {}), base, base.with(Classifier::svm, KernelType::linear),
          base.with(Classifier::svm, KernelType::polynomial)}) {
        const Metrics metrics = evaluated(data.examples, recipe).actual.metrics;
        EXPECT_GT(metrics.auc, 0.98) << recipe.text();
        EXPECT_GT(metrics.accuracy, 0.75) << recipe.text();
    }
    EXPECT_GT(evaluated(data.examples, base.with(Classifier::potential, {}), {.jackknife = true})
                  .actual.metrics.accuracy,
              0.95);
}

Audit audited(Signal signal, const Recipe& recipe) {
    LoadedDataset data{planted(signal, 100)};
    data.states.resize(data.examples.size());
    Progress progress;
    return audit(data, recipe, {}, progress);
}

std::array<Recipe, 2> audited_recipes() {
    return {find_built_in("disulfide-potential")->recipe,
            {.encodings = {&encodings::composition}, .window = 21}};
}

TEST(Audit, APlantedMotifVanishesUnderShuffling) {
    for (const Recipe& recipe : audited_recipes()) {
        const Audit found = audited(Signal::motif, recipe);
        EXPECT_GT(found.find("native")->metrics.auc, 0.9);
        for (const char* control : {"shuffled", "permuted_labels", "protein_only"})
            EXPECT_NEAR(found.find(control)->metrics.auc, 0.5, 0.1) << control;
        EXPECT_GT(found.pairs[1].evaluation.value_or(Evaluation{}).metrics.auc, 0.95);
        EXPECT_NEAR(found.pairs[5].evaluation.value_or(Evaluation{}).metrics.auc, 0.5, 0.1);
        EXPECT_THAT(found.other_residues[0].obstacle, HasSubstr("no positives"));
        EXPECT_THAT(verdict_on(found).sentences[0], HasSubstr("is mostly local"));
    }
}

TEST(Audit, APlantedCompositionBiasSurvivesShuffling) {
    for (const Recipe& recipe : audited_recipes()) {
        const Audit found = audited(Signal::composition, recipe);
        const double native = found.find("native")->metrics.auc;
        EXPECT_GT(native, 0.8);
        EXPECT_NEAR(found.find("shuffled")->metrics.auc, native, 0.07);
        EXPECT_GT(found.find("protein_only")->metrics.auc, 0.97);
        ASSERT_EQ(found.other_residues.size(), 19U);
        for (const Control& control : found.other_residues)
            EXPECT_GT(control.evaluation.value_or(Evaluation{}).metrics.auc, 0.75) << control.key;
        EXPECT_THAT(verdict_on(found).sentences[0], HasSubstr("mostly not local"));
    }
}

TEST(Audit, RandomLabelsShowNoSkill) {
    EXPECT_EQ(verdict_on(audited(Signal::none, audited_recipes()[0])).local_share, std::nullopt);
}

} // namespace
} // namespace thiolscan::testing
