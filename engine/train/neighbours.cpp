#include "engine/threads.hpp"
#include "engine/train/rivals.hpp"
#include "kernels/general.hpp"

#include <algorithm>
#include <cmath>

namespace thiolscan {

std::vector<double> nearest_neighbours(const kernels::Rows& training, const std::vector<bool>& labels,
                                       const kernels::Rows& test) {
    const std::size_t size = training.size();
    const auto positives = static_cast<double>(std::ranges::count(labels, true));
    const auto last = static_cast<std::ptrdiff_t>(std::sqrt(static_cast<double>(size))) - 1;
    const kernels::VectorSet vectors(training);
    std::vector<double> norms(size);
    for (std::size_t i = 0; i < size; ++i)
        norms[i] = training.squared_norm(i);

    std::vector<double> scores(test.size());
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
            std::vector<double> ranked = distances;
            std::ranges::nth_element(ranked, ranked.begin() + last);
            double yes = 0;
            double no = 0;
            for (std::size_t i = 0; i < size; ++i)
                if (distances[i] <= ranked.begin()[last] + 1e-9)
                    ++(labels[i] ? yes : no);
            yes /= positives;
            no /= static_cast<double>(size) - positives;
            scores[first + row] = (yes - no) / (yes + no);
        }
    });
    return scores;
}

} // namespace thiolscan
