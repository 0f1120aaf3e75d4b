#include "kernels/any_machine.hpp"

#include <algorithm>

namespace thiolscan::kernels {

std::optional<AnyMachine<float>> in_single_precision(Machine machine, std::span<const DenseColumn> columns) {
    if (machine.kernel.type != KernelType::rbf || machine.kernel.gamma < 1e-12 ||
        std::ranges::count(columns, 0.0, &DenseColumn::scale) > 0)
        return {};

    // Distances do not depend on the origin, but rounding errors do, so it moves to the vectors' mean.
    Rows& vectors = machine.vectors;
    std::vector<DenseColumn> centred(columns.begin(), columns.end());
    for (std::size_t column = 0; column < vectors.dense_width; ++column) {
        double mean = 0;
        for (std::size_t i = 0; i < vectors.size(); ++i)
            mean += vectors.dense_of(i)[column] / static_cast<double>(vectors.size());
        for (std::size_t i = 0; i < vectors.size(); ++i)
            vectors.dense[i * vectors.dense_width + column] -= mean;
        centred[column].offset += mean / centred[column].scale;
    }

    // A term's relative error is about 1e-7 times the size of its exponent's parts, and the errors of the
    // terms add like a random walk. Equal vectors err alike, so the plain sum is bounded too.
    double squares = 0;
    double sum = 0;
    for (std::size_t i = 0; i < vectors.size(); ++i) {
        const double size =
            machine.coefficients[i] * (1 + 2 * machine.kernel.gamma * vectors.squared_norm(i));
        squares += size * size;
        sum += std::abs(size);
    }
    if (!(std::sqrt(squares) + sum / 200 < 400))
        return {};
    return AnyMachine<float>(machine, centred);
}

} // namespace thiolscan::kernels
