#include "engine/train/potential.hpp"

#include <numeric>

namespace thiolscan {

using kernels::alphabet_size;

PotentialMatrix learn_potential(const Examples& examples, std::size_t window) {
    using Counts = std::array<std::uint32_t, alphabet_size + 1>;
    std::vector<Counts> positive(window);
    std::vector<Counts> negative(window);
    for (const Example& example : examples) {
        Counts* counts = example.label ? positive.data() : negative.data();
        for (const char residue : example.site.window(window))
            ++(*counts++)[kernels::code_of(residue)];
    }
    const auto frequency = [](const Counts& counts, std::size_t code) {
        return (counts[code] + 1.0) /
               std::accumulate(counts.begin(), counts.end() - 1, double{alphabet_size});
    };
    PotentialMatrix matrix(window);
    for (std::size_t place = 0; place < window; ++place)
        for (std::size_t code = 0; place != window / 2 && code < alphabet_size; ++code)
            matrix[place][code] =
                std::log(frequency(positive[place], code) / frequency(negative[place], code));
    return matrix;
}

Predictor as_predictor(const PotentialMatrix& matrix) {
    Predictor predictor{.features = FeatureSpace::raw(std::array{&encodings::binary}, matrix.size())};
    predictor.machine = {
        .kernel = {.type = KernelType::linear}, .vectors = predictor.features.no_rows(), .coefficients = {1}};
    std::vector<double> weights;
    for (const auto& row : matrix)
        weights.insert(weights.end(), row.begin(), row.end());
    predictor.machine.vectors.append(weights);
    return predictor;
}

} // namespace thiolscan
