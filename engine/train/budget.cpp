#include "engine/train/budget.hpp"

#include "engine/random.hpp"
#include "engine/threads.hpp"
#include "engine/train/centres.hpp"
#include "kernels/general.hpp"

#include <Eigen/Cholesky>

namespace thiolscan {
namespace {

using kernels::Machine;

/// Enough sites to pin down the vectors; more would only cost time.
constexpr std::size_t most_sites = 12'000;

std::vector<double> scores_of(const Machine& machine, const Rows& rows) {
    const kernels::VectorSet<float> vectors(machine.vectors, machine.coefficients); // close enough for a fit
    std::vector<double> scores(rows.size());
    parallel_ranges(rows.size(), tile_size, [&](std::size_t first, std::size_t count) {
        vectors.weighted_sums(machine.kernel, rows, first, std::span(scores).subspan(first, count));
    });
    for (double& score : scores)
        score -= machine.rho;
    return scores;
}

/// Sets the coefficients and rho by ridge regression. The penalty is light: it only keeps coefficients from
/// growing large and cancelling, which single precision could not follow.
void fit_coefficients(Machine& machine, const Rows& rows, std::span<const double> targets) {
    const auto sites = static_cast<Eigen::Index>(rows.size());
    Eigen::MatrixXd values(static_cast<Eigen::Index>(machine.vectors.size()), sites);
    std::vector<double*> columns(rows.size());
    for (Eigen::Index site = 0; site < sites; ++site)
        columns[static_cast<std::size_t>(site)] = values.col(site).data();
    kernels::VectorSet(machine.vectors).kernel_values(machine.kernel, rows, 0, columns, 1);

    const Eigen::Map<const Eigen::VectorXd> wanted(targets.data(), sites);
    const Eigen::VectorXd means = values.rowwise().mean();
    values.colwise() -= means;
    Eigen::MatrixXd normal =
        Eigen::MatrixXd::Identity(values.rows(), values.rows()) * 2e-6 * static_cast<double>(sites);
    normal.selfadjointView<Eigen::Lower>().rankUpdate(values);
    const Eigen::VectorXd coefficients = normal.llt().solve(values * wanted);
    machine.coefficients.assign(coefficients.begin(), coefficients.end());
    machine.rho = coefficients.dot(means) - wanted.mean();
}

} // namespace

void fit_to_budget(Predictor& predictor, const Rows& rows, std::size_t budget, std::uint64_t seed) {
    Machine& machine = predictor.machine;
    if (machine.vectors.size() <= budget)
        return;
    Random random(seed, Stream::budget);
    std::vector<std::size_t> order = random.permutation(rows.size());
    order.resize(std::min(order.size(), std::max(most_sites, budget)));
    const Rows sample = rows.pick(order);
    const std::vector<double> targets = scores_of(machine, sample);

    machine.vectors = starting_centres(sample, budget);
    fit_coefficients(machine, sample, targets);
    improve_centres(machine, sample, targets, random);
    const FeatureSpace& features = predictor.features;
    if (std::ranges::none_of(features.columns(), &kernels::DenseColumn::real))
        predictor.unit = snap_to_grid(machine, features.columns(), features.pools());
    fit_coefficients(machine, sample, targets);
}

} // namespace thiolscan
