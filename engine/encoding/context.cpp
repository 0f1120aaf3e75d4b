// The surroundings of a site within 60 residues, and the part of them that says whether a screen could see
// it.
#include "kernels/context.hpp"

#include "engine/encoding/encoding.hpp"

namespace thiolscan {
namespace {

using kernels::Context;

struct Scalar {
    std::string_view name;
    double weight;
};

// In the order of `Context`. The weights keep these few features from drowning in the fifty counts.
constexpr std::array<Scalar, 26> scalars{{
    {"peptide_length", 3},
    {"peptide_has_cysteine", 3},
    {"to_peptide_start", 3},
    {"to_peptide_end", 3},
    {"to_nearer_cysteine", 3},
    {"to_farther_cysteine", 3},
    {"peptide_hydrophobics", 3},
    {"peptide_hydropathy", 3},
    {"peptide_acids", 2},
    {"peptide_histidines", 2},
    {"peptide_too_short", 2},
    {"peptide_too_long", 2},
    {"previous_peptide_length", 2},
    {"next_peptide_length", 2},
    {"acids_at_start", 2},
    {"acids_at_end", 2},
    {"to_n_terminus", 2},
    {"to_c_terminus", 2},
    {"strict_length", 1.5},
    {"strict_has_cysteine", 1.5},
    {"cysteines", 1.5},
    {"cxxc", 1.5},
    {"follows_lysine", 1.5},
    {"ends_in_lysine", 1.5},
    {"first_peptide", 1},
    {"last_peptide", 1},
}};
static_assert(offsetof(Context, peptide_length) + scalars.size() == sizeof(Context));

std::vector<Feature> context_features(std::size_t /*window*/) {
    std::vector<Feature> features;
    features.reserve(sizeof(Context));
    for (const char residue : kernels::amino_acids)
        features.push_back({fmt::format("wide_{}", residue), 0, 2.0 * kernels::wide_radius});
    for (const char residue : kernels::amino_acids)
        features.push_back({fmt::format("peptide_{}", residue), 1, 2.0 * kernels::wide_radius + 1});
    for (const std::string_view residues : kernels::residue_classes)
        features.push_back({fmt::format("near_{}", residues), 2, 2.0 * kernels::near_radius});
    for (const Scalar& scalar : scalars)
        features.push_back(
            {std::string(scalar.name), features.size(), Context::largest_scalar, scalar.weight});
    return features;
}

void encode_context(const EncodeJob& job, std::uint8_t* out, std::size_t stride) {
    kernels::describe_contexts(job.sites, out, stride);
}

std::vector<Feature> detectability_features(std::size_t /*window*/) {
    return {{std::string(scalars[0].name), 0, Context::largest_scalar},
            {std::string(scalars[1].name), 1, Context::flag}};
}

void encode_detectability(const EncodeJob& job, std::uint8_t* out, std::size_t stride) {
    for (const Site& site : job.sites) {
        const Context context = kernels::describe_context(site);
        out[0] = context.peptide_length;
        out[1] = context.peptide_has_cysteine;
        out += stride;
    }
}

} // namespace

const Encoding encodings::context{.name = "context",
                                  .scaling = Scaling::standard,
                                  .in_paper = false,
                                  .features = context_features,
                                  .bytes = encode_context};

const Encoding encodings::detectability{.name = "detectability",
                                        .scaling = Scaling::standard,
                                        .in_paper = false,
                                        .features = detectability_features,
                                        .bytes = encode_detectability};

} // namespace thiolscan
