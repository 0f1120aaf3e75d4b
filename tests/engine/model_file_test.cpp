#include "engine/model/built_in.hpp"
#include "engine/model/model_file.hpp"
#include "engine/model/scorer.hpp"
#include "io/fasta/ledger.hpp"
#include "io/stream/text_file.hpp"
#include "tests/support/made_up.hpp"
#include "tests/support/sandbox.hpp"

#include <gmock/gmock.h>

namespace thiolscan::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

std::string refusal(std::string_view bytes) {
    return error_of([&] { deserialise(bytes, "my.model"); });
}

TEST(ModelFile, BuiltInModelsAreWholeAndFollowTheirRecipes) {
    for (const BuiltIn& built_in : built_in_models()) {
        const Model model = deserialise(built_in.file, "");
        EXPECT_EQ(model.recipe, built_in.recipe) << built_in.name;
        const Model again = deserialise(serialise(model), "");
        EXPECT_TRUE(again.predictor.machine == model.predictor.machine &&
                    again.predictor.features.blocks() == model.predictor.features.blocks());
        EXPECT_EQ(std::tie(again.thresholds, again.training, again.figures),
                  std::tie(model.thresholds, model.training, model.figures));
    }
}

TEST(ModelFile, CutAlteredAndNewerFilesAreRefusedByName) {
    const std::string whole(built_in_models()[0].file);
    for (std::size_t at = 0; at < whole.size(); at += at < 100 ? 1 : 997) {
        EXPECT_THAT(refusal(whole.substr(0, at)), AllOf(HasSubstr("my.model"), HasSubstr("truncated"))) << at;
        std::string altered = whole;
        altered[at] ^= 1;
        EXPECT_THAT(refusal(altered), HasSubstr("my.model")) << at;
    }
    EXPECT_THAT(refusal(whole + "\n"), HasSubstr("altered"));
    EXPECT_THAT(refusal("thiolscan-model 2" + whole.substr(17)), HasSubstr("newer"));
    EXPECT_THAT(refusal(">a\nMKC\n"), HasSubstr("not a thiolscan-model file"));
}

// The file has features of every encoding, so this also fails if one of them changes its meaning. Never
// replace these files; add another pair for a new format version.
TEST(ModelFile, AVersionOneFileKeepsItsScores) {
    const Model model = load_model(source_path("tests/stored/version1.model"));
    const io::Proteins proteins = io::read_fasta(source_path("tests/stored/proteins.fasta"), {}, {});
    const std::vector<double> scores = Scorer(model.predictor).score(cysteines_of(proteins));
    const auto rows = cells_of(io::read_file(source_path("tests/stored/version1.tsv")));
    ASSERT_EQ(rows.size(), scores.size() + 1);
    for (std::size_t i = 0; i < scores.size(); ++i)
        EXPECT_NEAR(scores[i], std::stod(rows[i + 1][3]), 6e-5) << i;
    EXPECT_TRUE(model.recipe && model.thresholds && model.training.sites > 0 &&
                model.figures.contains("auc"));
}

} // namespace
} // namespace thiolscan::testing
