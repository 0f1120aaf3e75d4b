// Ten properties, each summed over the window. The values are AAindex's (Kawashima et al. 2008);
// docs/training.md gives the reason for each choice.
#include "engine/encoding/encoding.hpp"

namespace thiolscan {
namespace {

using kernels::alphabet_size;

constexpr std::string_view aaindex_order = "ARNDCQEGHILKMFPSTWYV";

struct Property {
    std::string_view name;
    std::array<double, alphabet_size> values;
};

constexpr std::array<Property, 10> properties{{
    {"atoms", // FAUJ880103
     {1, 6.13, 2.95, 2.78, 2.43, 3.95, 3.78, 0, 4.66, 4, 4, 4.77, 4.43, 5.89, 2.72, 1.6, 2.6, 8.08, 6.47, 3}},
    {"charge", // KLEP840101
     {0, 1, 0, -1, 0, 0, -1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0}},
    {"hydrogen_bonds", // FAUJ880109
     {0, 4, 2, 1, 0, 2, 1, 0, 1, 0, 0, 2, 0, 0, 0, 1, 1, 1, 1, 0}},
    {"hydrophobicity", // EISD840101
     {0.25, -1.76, -0.64, -0.72, 0.04,  -0.69, -0.62, 0.16, -0.4, 0.73,
      0.53, -1.1,  0.26,  0.61,  -0.07, -0.26, -0.18, 0.37, 0.02, 0.54}},
    {"hydrophilicity", // HOPT810101
     {-0.5, 3, 0.2, 3, -1, 0.2, 3, 0, -0.5, -1.8, -1.8, 3, -1.3, -2.5, 0, 0.3, -0.4, -3.4, -2.3, -1.5}},
    {"propensity", // JANJ790101
     {1.7, 0.1, 0.4, 0.4, 4.6, 0.3, 0.3, 1.8, 0.8, 3.1, 2.4, 0.05, 1.9, 2.2, 0.6, 0.8, 0.7, 1.6, 0.5, 2.9}},
    {"isoelectric_point", // ZIMJ680104
     {6,    10.76, 5.41, 2.77, 5.05, 5.65, 3.22, 5.97, 7.59, 6.02,
      5.98, 9.74,  5.74, 5.48, 6.3,  5.68, 5.66, 5.89, 5.66, 5.96}},
    {"mass", // FASG760101
     {89.09,  174.2,  132.12, 133.1,  121.15, 146.15, 147.13, 75.07,  155.16, 131.17,
      131.17, 146.19, 149.21, 165.19, 115.13, 105.09, 119.12, 204.24, 181.19, 117.15}},
    {"contacts", // NISK860101
     {-0.22, -0.93, -2.65, -4.12, 4.66,  -2.76, -3.64, -1.62, 1.28, 5.58,
      5.01,  -4.18, 3.51,  5.27,  -3.03, -2.84, -1.2,  5.2,   2.15, 4.45}},
    {"electron_ion_potential", // VELV850101
     {0.03731, 0.09593, 0.00359, 0.1263, 0.08292, 0.07606, 0.0058,  0.00499, 0.02415, 0,
      0,       0.0371,  0.08226, 0.0946, 0.01979, 0.08292, 0.09408, 0.05481, 0.05159, 0.00569}},
}};

std::vector<Feature> features(std::size_t /*window*/) {
    std::vector<Feature> all;
    all.reserve(properties.size());
    for (const Property& property : properties)
        all.push_back({std::string(property.name)});
    return all;
}

void encode(const EncodeJob& job, float* out, std::size_t stride) {
    static constexpr auto by_residue = [] {
        std::array<std::array<double, properties.size()>, alphabet_size + 1> rows{};
        for (std::size_t i = 0; i < properties.size(); ++i)
            for (std::size_t residue = 0; residue < alphabet_size; ++residue)
                rows[kernels::code_of(aaindex_order[residue])][i] = properties[i].values[residue];
        return rows;
    }();
    for (std::size_t i = 0; i < job.sites.size(); ++i)
        std::ranges::transform(sum_rows(job.sites[i].window(job.window), by_residue), out + i * stride,
                               [](double sum) { return static_cast<float>(sum); });
}

} // namespace

const Encoding encodings::physicochemical{.name = "physicochemical",
                                          .short_name = "physchem",
                                          .scaling = Scaling::min_max,
                                          .features = features,
                                          .reals = encode};

} // namespace thiolscan
