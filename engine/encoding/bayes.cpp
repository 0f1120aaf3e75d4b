// Bi-profile Bayes: how frequent each residue of the window is at its place, among sites and among the
// others.
#include "engine/encoding/encoding.hpp"

namespace thiolscan {
namespace {

constexpr std::size_t codes = kernels::alphabet_size + 1;

std::vector<Feature> features(std::size_t window) {
    std::vector<Feature> all;
    for (const std::string_view profile : {"positive", "negative"})
        for (std::size_t place = 0; place < window; ++place)
            all.push_back({std::string(profile) + place_name(place, window)});
    return all;
}

/// [profile][place][residue code]
std::vector<double> learn(const Examples& examples, std::size_t window) {
    const auto positives = static_cast<double>(count_positives(examples));
    const double negatives = static_cast<double>(examples.size()) - positives;
    std::vector<double> profiles(2 * window * codes);
    for (const Example& example : examples) {
        std::size_t row = example.label ? 0 : window;
        for (const char residue : example.site.window(window)) {
            if (kernels::code_of(residue) != kernels::no_residue)
                profiles[row * codes + kernels::code_of(residue)] +=
                    1 / (example.label ? positives : negatives);
            ++row;
        }
    }
    return profiles;
}

void encode(const EncodeJob& job, float* out, std::size_t stride) {
    for (std::size_t i = 0; i < job.sites.size(); ++i) {
        const std::string_view residues = job.sites[i].window(job.window);
        for (const std::size_t first : {std::size_t{0}, job.window})
            for (std::size_t place = 0; place < job.window; ++place)
                out[i * stride + first + place] = static_cast<float>(
                    job.learned[(first + place) * codes + kernels::code_of(residues[place])]);
    }
}

} // namespace

const Encoding encodings::bayes{
    .name = "bi-profile-bayes", .short_name = "bayes", .features = features, .reals = encode, .learn = learn};

} // namespace thiolscan
