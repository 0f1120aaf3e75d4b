#include "engine/threads.hpp"
#include "engine/train/rivals.hpp"
#include "kernels/general.hpp"

#include <algorithm>

namespace thiolscan {

std::vector<std::vector<double>> nearest_neighbours(const kernels::Rows& training,
                                                    const std::vector<bool>& labels,
                                                    const kernels::Rows& test) {
    const std::size_t size = training.size();
    const auto positives = static_cast<double>(std::ranges::count(labels, true));
    const kernels::VectorSet vectors(training);
    std::vector<double> norms(size);
    for (std::size_t i = 0; i < size; ++i)
        norms[i] = training.squared_norm(i);

    std::vector scores(neighbour_counts.size(), std::vector<double>(test.size()));
    parallel_ranges(test.size(), 16, [&](std::size_t first, std::size_t count) {
        std::vector<double> products(count * size);
        std::vector<double*> rows(count);
        for (std::size_t row = 0; row < count; ++row)
            rows[row] = &products[row * size];
        vectors.kernel_values({.type = kernels::KernelType::linear}, test, first, rows, 1);
        std::vector<double> distances(size); // squared, and less the test site's own norm
        for (std::size_t row = 0; row < count; ++row) {
            for (std::size_t i = 0; i < size; ++i)
                distances[i] = norms[i] - 2 * rows[row][i];
            std::array<double, neighbour_counts.back()> nearest{};
            std::ranges::partial_sort_copy(distances, nearest);
            for (std::size_t choice = 0; choice < neighbour_counts.size(); ++choice) {
                const double limit = nearest[std::min(neighbour_counts[choice], size) - 1] + 1e-9;
                double yes = 0;
                double no = 0;
                for (std::size_t i = 0; i < size; ++i)
                    if (distances[i] <= limit)
                        ++(labels[i] ? yes : no);
                yes /= positives;
                no /= static_cast<double>(size) - positives;
                scores[choice][first + row] = (yes - no) / (yes + no);
            }
        }
    });
    return scores;
}

} // namespace thiolscan
