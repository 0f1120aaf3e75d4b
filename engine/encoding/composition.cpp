// Counts in the window: of each amino acid, and of the first paper's three and seven classes (its Table 5).
#include "engine/encoding/encoding.hpp"

namespace thiolscan {
namespace {

using kernels::alphabet_size;
using kernels::code_of;

struct Class {
    std::string_view name, residues;
};

constexpr std::size_t coarse_classes = 3;
constexpr std::array<Class, 10> classes{{{"polar", "RKEDQN"},
                                         {"neutral", "GASTPHY"},
                                         {"hydrophobic", "CVLIMFW"},
                                         {"aliphatic", "AILVGP"},
                                         {"acid", "DE"},
                                         {"base", "HKR"},
                                         {"aromatic", "FWY"},
                                         {"amide", "NQ"},
                                         {"hydroxyl", "ST"},
                                         {"sulphur", "CM"}}};

std::vector<Feature> residue_features(std::size_t window) {
    std::vector<Feature> features;
    for (const char residue : kernels::amino_acids)
        features.push_back({.name = {residue}, .limit = static_cast<double>(window)});
    return features;
}

void count_residues(const EncodeJob& job, std::uint8_t* out, std::size_t stride) {
    for (std::size_t i = 0; i < job.sites.size(); ++i)
        for (const char residue : job.sites[i].window(job.window))
            if (code_of(residue) < alphabet_size)
                ++out[i * stride + code_of(residue)];
}

std::vector<Feature> class_features(std::size_t window) {
    std::vector<Feature> features;
    features.reserve(classes.size());
    for (std::size_t i = 0; i < classes.size(); ++i)
        features.push_back(
            {std::string(classes[i].name), i < coarse_classes ? 0U : 1U, static_cast<double>(window)});
    return features;
}

void count_classes(const EncodeJob& job, std::uint8_t* out, std::size_t stride) {
    using Counts = std::array<std::uint8_t, 16>;
    static constexpr auto membership = [] {
        std::array<Counts, alphabet_size + 1> rows{};
        for (std::size_t i = 0; i < classes.size(); ++i)
            for (const char residue : classes[i].residues)
                rows[code_of(residue)][i] = 1;
        return rows;
    }();
    for (std::size_t i = 0; i < job.sites.size(); ++i)
        std::copy_n(sum_rows(job.sites[i].window(job.window), membership).begin(), classes.size(),
                    out + i * stride);
}

} // namespace

const Encoding encodings::composition{
    .name = "composition", .features = residue_features, .bytes = count_residues};

const Encoding encodings::reduced_composition{.name = "reduced-composition",
                                              .short_name = "reduced",
                                              .features = class_features,
                                              .bytes = count_classes};

} // namespace thiolscan
