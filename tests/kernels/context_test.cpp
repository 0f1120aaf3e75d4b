// The bit-mask arithmetic of the context features against a plain reading of their definitions.
#include "engine/encoding/feature_space.hpp"
#include "kernels/context.hpp"
#include "tests/support/made_up.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace thiolscan::testing {
namespace {

using kernels::Context;
using kernels::log_distance;

struct Plain {
    std::string_view protein;
    int site;

    [[nodiscard]] char at(int offset) const {
        return site + offset >= 0 && site + offset < std::ssize(protein) ? protein.begin()[site + offset]
                                                                         : '-';
    }
    [[nodiscard]] int count(int from, int to, std::string_view letters) const {
        int found = 0;
        for (int offset = from; offset <= to; ++offset)
            found += letters.find(at(offset)) != std::string_view::npos ? 1 : 0;
        return found;
    }
    /// The first offset from `from`, in steps of `step`, after which trypsin cuts; `limit` at the most.
    [[nodiscard]] int cut(int from, int step, int limit, bool before_proline = false) const {
        int offset = from;
        while (offset != limit && at(offset) != '-' && at(offset + 1) != '-' &&
               (count(offset, offset, "KR") == 0 || (at(offset + 1) == 'P' && !before_proline)))
            offset += step;
        return offset;
    }
    [[nodiscard]] int cysteine(int step) const {
        int distance = 1;
        while (distance < 60 && at(step * distance) != 'C')
            ++distance;
        return distance;
    }
};

int logged(int distance) {
    return log_distance(static_cast<std::uint32_t>(distance));
}

RC_GTEST_PROP(Context, FollowsItsDefinition, (std::uint32_t seed)) {
    Random random = seeded(seed);
    const io::Proteins proteins = awkward_proteins(random, 4);
    on_every_target([&] {
        for (const Site& site : cysteines_of(proteins)) {
            const Context context = kernels::describe_context(site);
            const Plain plain{site.protein(), static_cast<int>(site.before)};
            const int start = plain.cut(-1, -1, -58);
            const int end = plain.cut(0, 1, 58);
            const int strict_start = plain.cut(-1, -1, -58, true);
            for (std::size_t code = 0; code < kernels::alphabet_size; ++code) {
                const std::string_view letter = kernels::amino_acids.substr(code, 1);
                RC_ASSERT(context.wide[code] == plain.count(-30, -1, letter) + plain.count(1, 30, letter));
                RC_ASSERT(context.peptide[code] ==
                          plain.count(std::max(start + 1, -30), std::min(end, 30), letter));
            }
            for (std::size_t i = 0; i < context.near.size(); ++i)
                RC_ASSERT(context.near[i] == plain.count(-3, -1, kernels::residue_classes[i]) +
                                                 plain.count(1, 3, kernels::residue_classes[i]));
            RC_ASSERT(context.peptide_length == logged(end - start));
            RC_ASSERT(context.to_peptide_start == logged(-start));
            RC_ASSERT(context.to_peptide_end == logged(end + 1));
            RC_ASSERT((context.peptide_has_cysteine > 0) == (plain.count(start + 1, end, "C") > 1));
            RC_ASSERT(context.to_nearer_cysteine == logged(std::min(plain.cysteine(-1), plain.cysteine(1))));
            RC_ASSERT(context.to_farther_cysteine == logged(std::max(plain.cysteine(-1), plain.cysteine(1))));
            RC_ASSERT(context.strict_length == logged(plain.cut(0, 1, 58, true) - strict_start));
            RC_ASSERT(context.acids_at_end == 6 * plain.count(end - 2, end + 2, "DE"));
            RC_ASSERT(context.cysteines == 4 * std::min(plain.count(-60, 60, "C") - 1, 7));
            RC_ASSERT((context.first_peptide > 0) == (plain.at(start) == '-'));
            RC_ASSERT((context.last_peptide > 0) == (plain.at(end + 1) == '-'));
        }
    });
}

RC_GTEST_PROP(Context, IgnoresAllBeyondSixtyResidues, (std::uint32_t seed)) {
    Random random = seeded(seed);
    const std::string_view letters =
        random.below(2) == 0 ? kernels::amino_acids : "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAADDEK";
    const std::string middle =
        random_sequence(random, 60, letters) + 'C' + random_sequence(random, 60, letters);
    io::Proteins proteins;
    proteins.add("alone", middle);
    proteins.add("inside",
                 random_sequence(random, 9, "KPCDE") + middle + random_sequence(random, 9, "KPCDE"));
    const FeatureSpace features = FeatureSpace::raw(std::array{&encodings::context}, 15);
    RC_ASSERT(features.rows(std::array{site_at(proteins, 0, 60)}).dense ==
              features.rows(std::array{site_at(proteins, 1, 69)}).dense);
}

// The 8-bit kernel relies on these bounds to rule out overflow.
RC_GTEST_PROP(Encodings, StayWithinTheirPools, (std::uint32_t seed)) {
    Random random = seeded(seed);
    const io::Proteins proteins = awkward_proteins(random, 4);
    const Encoding* encoding = all_encodings()[random.below(all_encodings().size())];
    const bool counts = encoding->reals == nullptr;
    RC_PRE(counts);
    const FeatureSpace features = FeatureSpace::raw({&encoding, 1}, 5 + 2 * random.below(29));
    const Rows rows = features.rows(cysteines_of(proteins));
    for (std::size_t row = 0; row < rows.size(); ++row) {
        std::vector<double> values(rows.width());
        rows.for_each(row, [&](std::size_t column, double value) { values[column] = value; });
        for (const kernels::Pool& pool : features.pools()) {
            const std::vector<double> pooled = pick(values, pool.columns);
            RC_ASSERT(std::accumulate(pooled.begin(), pooled.end(), 0.0) <= pool.limit);
        }
    }
}

} // namespace
} // namespace thiolscan::testing
