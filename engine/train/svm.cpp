#include "engine/train/svm.hpp"

#include "engine/random.hpp"
#include "engine/threads.hpp"
#include "engine/train/scratch.hpp"
#include "io/error.hpp"
#include "kernels/general.hpp"

#include <libsvm/svm.h>

#include <algorithm>
#include <array>
#include <memory>

namespace thiolscan {
namespace {

using kernels::Rows;

/// A precomputed kernel as libsvm takes it: row i holds the number i + 1 and then its kernel values.
///
/// libsvm reads only the `value` of these nodes, which is the second half of each. Every other row therefore
/// lies in the first halves of its neighbour's nodes, and the matrix takes half the memory.
class Gram {
public:
    explicit Gram(std::size_t most_rows) : memory_(svm_memory(most_rows)) {}

    std::vector<svm_node*> fill(const Rows& rows, const kernels::Kernel& kernel) {
        static_assert(sizeof(svm_node) == 2 * sizeof(double) && offsetof(svm_node, value) == sizeof(double));
        const std::size_t size = rows.size();
        std::vector<svm_node*> nodes(size);
        std::vector<double*> values(size);
        for (std::size_t i = 0; i < size; ++i) {
            double* const start = static_cast<double*>(memory_.data()) + i / 2 * 2 * (size + 1) + i % 2;
            nodes[i] = reinterpret_cast<svm_node*>(start);
            start[1] = static_cast<double>(i + 1);
            values[i] = start + 3;
        }
        const kernels::VectorSet vectors(rows);
        parallel_ranges(size, 64, [&](std::size_t first, std::size_t count) {
            vectors.kernel_values(kernel, rows, first, std::span(values).subspan(first, count), 2);
        });
        return nodes;
    }

private:
    Scratch memory_;
};

struct Solution {
    std::vector<double> coefficients;
    double rho = 0;
};

Solution solve(std::vector<svm_node*> nodes, std::vector<double> labels, double cost, bool shrinking) {
    [[maybe_unused]] static const bool silenced = (svm_set_print_string_function([](const char*) {}), true);
    const auto size = static_cast<double>(labels.size());
    const auto positives = static_cast<double>(std::ranges::count(labels, 1.0));
    std::array weighted_labels{1, -1};
    std::array weights{size / (2 * positives), size / (2 * (size - positives))};
    const svm_problem problem{static_cast<int>(nodes.size()), labels.data(), nodes.data()};
    const svm_parameter parameter{.svm_type = C_SVC,
                                  .kernel_type = PRECOMPUTED,
                                  .cache_size = 40,
                                  .eps = 1e-3,
                                  .C = cost,
                                  .nr_weight = 2,
                                  .weight_label = weighted_labels.data(),
                                  .weight = weights.data(),
                                  .shrinking = shrinking ? 1 : 0};
    if (const char* complaint = svm_check_parameter(&problem, &parameter))
        fail("libsvm: {}", complaint);
    const auto destroy = [](svm_model* model) { svm_free_and_destroy_model(&model); };
    const std::unique_ptr<svm_model, decltype(destroy)> model(svm_train(&problem, &parameter));

    // With the labels 1 and -1, libsvm makes 1 the positive side whichever it meets first.
    Solution solution{std::vector<double>(nodes.size()), model->rho[0]};
    for (int i = 0; i < model->l; ++i)
        solution.coefficients[static_cast<std::size_t>(model->sv_indices[i] - 1)] = model->sv_coef[0][i];
    return solution;
}

std::vector<std::vector<std::size_t>> share_out(const std::vector<bool>& labels, std::uint64_t seed,
                                                std::size_t largest) {
    std::array<std::vector<std::size_t>, 2> classes;
    for (const std::size_t row : Random(seed, Stream::committee).permutation(labels.size()))
        classes[labels[row] ? 1 : 0].push_back(row);
    std::ranges::stable_sort(classes, {}, &std::vector<std::size_t>::size);
    const auto& [fewer, more] = classes;

    // The smaller class goes round again where the members need more rows of it than there are.
    const std::size_t fewer_each = std::min(fewer.size(), largest / 2);
    const std::size_t count = (more.size() + largest - fewer_each - 1) / (largest - fewer_each);
    std::vector<std::vector<std::size_t>> members(count);
    for (std::size_t i = 0; i < more.size(); ++i)
        members[i % count].push_back(more[i]);
    for (std::size_t i = 0; i < count * fewer_each; ++i)
        members[i / fewer_each].push_back(fewer[i % fewer.size()]);
    for (std::vector<std::size_t>& member : members)
        std::ranges::sort(member);
    return members;
}

} // namespace

std::size_t svm_memory(std::size_t rows) {
    const std::size_t side = std::min(rows, largest_problem) + 2;
    return side * side * sizeof(double);
}

std::vector<kernels::Machine> train_svm(const Rows& rows, const std::vector<bool>& labels,
                                        const kernels::Kernel& kernel, std::span<const double> costs,
                                        std::uint64_t seed, std::size_t largest) {
    const auto members = share_out(labels, seed, std::min(largest, largest_problem));
    const double share = 1 / static_cast<double>(members.size());
    std::vector<Solution> averages(costs.size(), {std::vector<double>(rows.size())});
    Gram gram(members.front().size());
    for (const std::vector<std::size_t>& member : members) {
        const std::vector<svm_node*> nodes = gram.fill(rows.pick(member), kernel);
        std::vector<double> signs(member.size());
        std::ranges::transform(member, signs.begin(),
                               [&](std::size_t row) { return labels[row] ? 1.0 : -1.0; });
        parallel_each(costs.size(), [&](std::size_t c) {
            // At a low cost, an RBF machine converges before libsvm's shrinking has paid for itself.
            const Solution solution =
                solve(nodes, signs, costs[c], kernel.type != kernels::KernelType::rbf || costs[c] > 1);
            for (std::size_t i = 0; i < member.size(); ++i)
                averages[c].coefficients[member[i]] += share * solution.coefficients[i];
            averages[c].rho += share * solution.rho;
        });
    }

    std::vector<kernels::Machine> machines;
    for (const Solution& average : averages) {
        kernels::Machine& machine = machines.emplace_back(
            kernels::Machine{.kernel = kernel, .vectors = rows.like(), .rho = average.rho});
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (average.coefficients[row] != 0) {
                machine.vectors.append(rows, row);
                machine.coefficients.push_back(average.coefficients[row]);
            }
        }
    }
    return machines;
}

} // namespace thiolscan
