// The whole protein, regardless of the order of its residues: composition, length and number of cysteines.
// Every site of a protein has the same features.
#include "engine/encoding/encoding.hpp"

#include <cmath>

namespace thiolscan {
namespace {

using kernels::alphabet_size;

constexpr double percent_steps = 2.5; // a byte reaches 100%
constexpr double flag = 16;

std::vector<Feature> features(std::size_t /*window*/) {
    std::vector<Feature> all;
    for (const char residue : kernels::amino_acids)
        all.push_back({{residue}, 0, 100 * percent_steps + alphabet_size / 2.0, 2});
    for (const char* name : {"length", "cysteines"})
        all.push_back({name, all.size(), 72, 3});
    for (const char* name : {"odd_cysteines", "one_cysteine", "two_cysteines"})
        all.push_back({name, all.size(), flag, 3});
    return all;
}

std::vector<double> describe(std::string_view protein) {
    std::array<std::size_t, alphabet_size + 1> counts{};
    for (const char residue : protein)
        ++counts[kernels::code_of(residue)];
    const auto length = static_cast<double>(protein.size());
    const std::size_t cysteines = counts[kernels::code_of('C')];
    std::vector<double> values;
    values.reserve(alphabet_size + 5);
    for (std::size_t code = 0; code < alphabet_size; ++code)
        values.push_back(100 * percent_steps * static_cast<double>(counts[code]) / length);
    for (const double count : {length, static_cast<double>(cysteines)})
        values.push_back(std::min(8 * std::log(std::max(count, 1.0)), 72.0));
    for (const bool holds : {cysteines % 2 == 1, cysteines == 1, cysteines == 2})
        values.push_back(holds ? flag : 0);
    return values;
}

void encode(const EncodeJob& job, std::uint8_t* out, std::size_t stride) {
    for (std::size_t i = 0; i < job.sites.size(); ++i)
        std::ranges::copy(job.memo.of(job.sites[i], describe), out + i * stride);
}

} // namespace

const Encoding encodings::protein{.name = "protein",
                                  .scaling = Scaling::standard,
                                  .in_paper = false,
                                  .features = features,
                                  .bytes = encode};

} // namespace thiolscan
