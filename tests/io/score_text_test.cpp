#include "io/score_text.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <array>

namespace thiolscan::testing {
namespace {

std::string written(double score) {
    std::array<char, longest_score> text{};
    return {text.data(), write_score(text.data(), score)};
}

RC_GTEST_PROP(ScoreText, MatchesPrintf, (std::int32_t mantissa, std::uint8_t exponent)) {
    const double score = rounded_score(mantissa * std::pow(10.0, exponent % 16 - 10));
    RC_ASSERT(written(score) == fmt::format("{:.4f}", score + 0.0));
}

TEST(ScoreText, HasNoNegativeZeroAndNoLimit) {
    EXPECT_EQ(written(-0.00004), "0.0000");
    EXPECT_EQ(written(99999.99996), "100000.0000");
    EXPECT_EQ(written(-1e308).size(), 315U);
}

} // namespace
} // namespace thiolscan::testing
