// Every decision kernel, under every instruction set, against libsvm on the exported model.
#include "engine/model/built_in.hpp"
#include "engine/model/libsvm_format.hpp"
#include "engine/model/scorer.hpp"
#include "engine/train/fit.hpp"
#include "engine/train/selection.hpp"
#include "io/fasta/ledger.hpp"
#include "kernels/simd.hpp"
#include "tests/support/libsvm_oracle.hpp"
#include "tests/support/made_up.hpp"
#include "tests/support/sandbox.hpp"

#include <rapidcheck/gtest.h>

namespace thiolscan::testing {
namespace {

/// Half of the promised 1e-4, since printing four decimals takes the other half.
constexpr double tolerance = 5e-5;

double largest_error(const Predictor& predictor, std::span<const Site> sites) {
    const Rows rows = predictor.features.rows(sites);
    io::Buffer text;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        text.push_back('0');
        write_libsvm_features(rows, row, text);
    }
    const LibsvmModel oracle(write_libsvm_model(predictor.machine));
    std::vector<double> expected;
    for (const LibsvmRow& row : parse_libsvm_rows(std::string(text.view())))
        expected.push_back(oracle.decide(row));

    double largest = 0;
    on_every_target([&] {
        const std::vector<double> scores = Scorer(predictor).score(sites);
        for (std::size_t i = 0; i < sites.size(); ++i) {
            // Rows are written in single precision, which shows in the huge values that a polynomial can
            // reach.
            const double error =
                std::abs(scores[i] - expected.at(i)) / std::max(1.0, std::abs(expected[i]) / 10);
            largest = std::isnan(error) ? INFINITY : std::max(largest, error);
        }
    });
    return largest;
}

/// Vectors are the features of made-up sites, and so as far apart as real ones.
Predictor random_predictor(Random& random, std::span<const Encoding* const> encodings, std::size_t window,
                           KernelType type, double width) {
    const Dataset data = planted(Signal::none, 80, random.below(1000));
    Predictor predictor{learn_features(data.examples, encodings, window,
                                       random.below(2) * (1 + random.below(100)), random.below(2) == 0)};
    const Rows rows = predictor.features.rows(sites_of(data.examples));
    std::vector<std::size_t> chosen = random.permutation(rows.size());
    chosen.resize(1 + random.below(300));
    const double gamma = width / std::max(total_variance(rows), 0.5);
    predictor.machine = {{type, type == KernelType::rbf ? gamma : gamma / 100, uniform(random),
                          1 + static_cast<int>(random.below(4))},
                         rows.pick(chosen),
                         {},
                         uniform(random)};
    for (std::size_t i = 0; i < chosen.size(); ++i)
        predictor.machine.coefficients.push_back((2 * uniform(random) - 1) *
                                                 (type == KernelType::rbf ? 2 : 0.01));
    return predictor;
}

RC_GTEST_PROP(Decision, AnyModelAgreesWithLibsvm, (std::uint32_t seed)) {
    Random random = seeded(seed);
    std::vector<std::size_t> order = random.permutation(all_encodings().size());
    order.resize(1 + random.below(3));
    const auto encodings = pick(std::vector(all_encodings().begin(), all_encodings().end()), order);
    const auto type = static_cast<KernelType>(random.below(3));
    const double width = type == KernelType::rbf ? std::pow(10.0, 4 * uniform(random) - 2) : 1;
    const Predictor predictor = random_predictor(random, encodings, 5 + 2 * random.below(29), type, width);
    const io::Proteins proteins = awkward_proteins(random, 6);
    RC_ASSERT(largest_error(predictor, cysteines_of(proteins)) < tolerance);
}

RC_GTEST_PROP(Decision, ByteKernelAgreesWithLibsvm, (std::uint32_t seed)) {
    using namespace encodings;
    Random random = seeded(seed);
    const std::vector<std::vector<const Encoding*>> choices{
        {&context, &reduced_triplets}, {&composition}, {&pairs}, {&protein, &binary}};
    Predictor predictor = random_predictor(random, choices[random.below(choices.size())], 15, KernelType::rbf,
                                           0.1 + 0.5 * uniform(random));
    predictor.unit =
        snap_to_grid(predictor.machine, predictor.features.columns(), predictor.features.pools());
    RC_PRE(Scorer(predictor).kernel_name() == "8-bit");
    const io::Proteins proteins = awkward_proteins(random, 8);
    RC_ASSERT(largest_error(predictor, cysteines_of(proteins)) < tolerance);
}

RC_GTEST_PROP(Decision, SparseKernelAgreesWithLibsvm, (std::uint32_t seed)) {
    using namespace encodings;
    Random random = seeded(seed);
    const std::array words{&triplets, &reduced_triplets};
    const KernelType type = random.below(3) == 0 ? KernelType::polynomial : KernelType::rbf;
    const Predictor predictor = random_predictor(random, {&words[random.below(2)], 1},
                                                 5 + 2 * random.below(20), type, 2 * uniform(random) + 0.1);
    RC_PRE(Scorer(predictor).kernel_name() == "sparse");
    const io::Proteins proteins = awkward_proteins(random, 8);
    RC_ASSERT(largest_error(predictor, cysteines_of(proteins)) < tolerance);
}

struct Choice {
    const char* encodings;
    KernelType type;
    const char* kernel;
    double cost = 0.5;
    std::size_t select = 0; ///< all

    /// A model as `train` makes it, with every support vector.
    [[nodiscard]] Predictor trained() const {
        Recipe recipe{.encodings = parse_encodings(encodings), .kernel = type};
        recipe.select = {select};
        recipe.cost = {Tunable::parse(std::to_string(cost))};
        return Learner{recipe}.fit(planted(Signal::none, 250).examples);
    }
};

constexpr std::array<Choice, 14> trainings{
    {{"composition", KernelType::rbf, "precise 16-bit", 300},
     {"context", KernelType::polynomial, "precise 16-bit", 3000},
     {"detectability,pairs", KernelType::rbf, "precise 16-bit", 300, 10},
     {"detectability,composition,binary", KernelType::polynomial, "single-precision", 3000},
     {"physicochemical", KernelType::rbf, "double-precision", 300},
     {"context,reduced-triplets", KernelType::rbf, "16-bit"},
     {"context,pairs", KernelType::polynomial, "16-bit"},
     {"binary", KernelType::rbf, "16-bit"},
     {"protein", KernelType::rbf, "16-bit"},
     {"bi-profile-bayes", KernelType::rbf, "single-precision"},
     {"physicochemical,binary", KernelType::polynomial, "single-precision"},
     {"composition", KernelType::polynomial, "cubic"},
     {"physicochemical", KernelType::polynomial, "cubic"},
     {"triplets", KernelType::polynomial, "sparse"}}};

TEST(Decision, TrainedModelsGetTheirKernelAndAgreeWithLibsvmEvenOnRepeats) {
    Random random = seeded(1);
    io::Proteins proteins = awkward_proteins(random, 30);
    for (const char* letters : {"C", "CCCCW", "CKKKKKKK"})
        proteins.add("", random_sequence(random, 70, letters));
    for (Choice choice : trainings) {
        const Predictor predictor = choice.trained();
        EXPECT_EQ(Scorer(predictor).kernel_name(), choice.kernel) << choice.encodings;
        EXPECT_LT(largest_error(predictor, cysteines_of(proteins)), tolerance) << choice.encodings;
        // Rounding errors grow with the cost, until a more precise kernel takes over.
        choice.cost = 30;
        EXPECT_LT(largest_error(choice.trained(), cysteines_of(proteins)), tolerance) << choice.encodings;
    }
}

TEST(Decision, SparseKernelTakesMoreVectorsThanOneBlock) {
    const Dataset data = planted(Signal::none, 9000);
    ASSERT_GT(data.examples.size(), kernels::PairIndex::most_vectors);
    Predictor predictor{FeatureSpace::raw(std::array{&encodings::reduced_triplets}, 15)};
    predictor.machine = {{KernelType::rbf, 0.1}, predictor.features.rows(sites_of(data.examples))};
    for (const Example& example : data.examples)
        predictor.machine.coefficients.push_back(example.label ? 0.01 : -0.01);
    ASSERT_EQ(Scorer(predictor).kernel_name(), "sparse");
    const std::vector<Site> sites = sites_of(data.examples);
    EXPECT_LT(largest_error(predictor, std::span(sites).last(20)), 1e-9);
}

TEST(Decision, SparseKernelCountsRepeatedWordsOnBothSides) {
    Random random = seeded(1);
    io::Proteins proteins;
    for (const char* letters : {"C", "CW", "CCCCW", "CKKKKKKK"})
        proteins.add("", random_sequence(random, 30, letters));
    const std::vector<Site> repeats = cysteines_of(proteins);
    const Dataset data = planted(Signal::none, 400);
    std::vector<Site> sites = sites_of(data.examples);
    sites.insert(sites.end(), repeats.begin(), repeats.end());
    Predictor predictor{FeatureSpace::raw(std::array{&encodings::triplets}, 31)};
    predictor.machine = {{KernelType::rbf, 0.01}, predictor.features.rows(sites)};
    for (std::size_t i = 0; i < sites.size(); ++i)
        predictor.machine.coefficients.push_back(2 * uniform(random) - 1);
    ASSERT_EQ(Scorer(predictor).kernel_name(), "sparse");
    EXPECT_LT(largest_error(predictor, repeats), 1e-9);
}

TEST(Decision, AllEncodingsTogetherHaveFewEnoughBytesForTheLinearKernel) {
    std::size_t bytes = 0;
    for (const Encoding* encoding : all_encodings())
        bytes += encoding->bytes != nullptr ? encoding->features(widest_window).size() : 0;
    EXPECT_LE(bytes, 256U);
}

TEST(Decision, BuiltInModelsAgreeWithLibsvmOnRealProteins) {
    const io::Proteins proteins = io::read_fasta(source_path("data/glutathione/train.fasta"), {}, {});
    const std::vector<Site> sites = cysteines_of(proteins);
    for (const BuiltIn& built_in : built_in_models()) {
        const Model model = load_model(std::string(built_in.name));
        EXPECT_FALSE(Scorer(model.predictor).kernel_name().ends_with("precision")) << built_in.name;
        EXPECT_LT(largest_error(model.predictor, std::span(sites).first(1001)), tolerance) << built_in.name;
    }
}

TEST(Decision, Avx2AndAvx512GiveTheSameBits) {
    if (!kernels::use_instruction_set("avx512"))
        GTEST_SKIP() << "this processor has no AVX-512";
    const Dataset data = planted(Signal::none, 100);
    std::vector<Predictor> predictors;
    for (const BuiltIn& built_in : built_in_models())
        predictors.push_back(load_model(std::string(built_in.name)).predictor);
    for (const Choice& choice : trainings)
        predictors.push_back(choice.trained());
    for (const Predictor& predictor : predictors) {
        const Scorer scorer(predictor);
        ASSERT_TRUE(kernels::use_instruction_set("avx2"));
        const std::vector<double> narrow = scorer.score(sites_of(data.examples));
        ASSERT_TRUE(kernels::use_instruction_set("avx512"));
        EXPECT_EQ(scorer.score(sites_of(data.examples)), narrow) << scorer.kernel_name();
    }
}

} // namespace
} // namespace thiolscan::testing
