#include "engine/train/centres.hpp"

#include <Eigen/Core>

#include <numbers>

namespace thiolscan {
namespace {

using Eigen::Index;
using kernels::Rows;
using Matrix = Eigen::MatrixXf;
using Vector = Eigen::VectorXf;

constexpr Index batch_size = 128;
constexpr std::size_t passes = 15;

Index index(std::size_t number) {
    return static_cast<Index>(number);
}

/// Values, with the running averages that Adam keeps of their gradient.
struct Parameter {
    explicit Parameter(const Matrix& start) : value(start), mean(0 * start), square(mean) {}

    void step(const Matrix& gradient, float rate) {
        mean = 0.9F * mean + 0.1F * gradient;
        square = 0.99F * square + 0.01F * gradient.cwiseAbs2();
        value.array() -= rate * mean.array() / (square.array().sqrt() + 1e-12F);
    }

    Matrix value, mean, square;
};

/// One step's sites. Each is a column, so that a sparse feature touches one column of the centres.
struct Batch {
    const Rows& rows;
    std::vector<std::size_t> sites = std::vector<std::size_t>(batch_size);
    Matrix dense{index(rows.dense_width), batch_size};
    Vector norms{batch_size};
    Vector targets{batch_size};

    void draw(std::span<const double> all_norms, std::span<const double> all_targets, Random& random) {
        for (Index i = 0; i < batch_size; ++i) {
            const std::size_t row = sites[static_cast<std::size_t>(i)] = random.below(rows.size());
            dense.col(i) =
                Eigen::Map<const Eigen::VectorXd>(rows.dense_of(row).data(), dense.rows()).cast<float>();
            norms[i] = static_cast<float>(all_norms[row]);
            targets[i] = static_cast<float>(all_targets[row]);
        }
    }

    /// Calls `visit(site, column, value)`.
    template <class Visit>
    void for_each_sparse(Visit visit) const {
        for (Index i = 0; i < batch_size; ++i)
            for (const Rows::Entry& entry : rows.sparse_of(sites[static_cast<std::size_t>(i)]))
                visit(i, dense.rows() + entry.column, static_cast<float>(entry.value));
    }
};

} // namespace

Rows starting_centres(const Rows& rows, std::size_t count) {
    std::vector<double> half_mean(rows.width());
    for (std::size_t row = 0; row < rows.size(); ++row)
        rows.for_each(row, [&](std::size_t column, double value) {
            half_mean[column] += value / 2 / static_cast<double>(rows.size());
        });
    Rows centres = rows.like();
    for (std::size_t row = 0; row < count; ++row) {
        std::vector<double> centre = half_mean;
        rows.for_each(row, [&](std::size_t column, double value) { centre[column] += value / 2; });
        centres.append(centre);
    }
    return centres;
}

void improve_centres(kernels::Machine& machine, const Rows& rows, std::span<const double> targets,
                     Random& random) {
    const Index count = index(machine.vectors.size());
    Matrix start = Matrix::Zero(count, index(rows.width()));
    for (std::size_t i = 0; i < machine.vectors.size(); ++i)
        machine.vectors.for_each(i, [&](std::size_t column, double value) {
            start(index(i), index(column)) = static_cast<float>(value);
        });
    Parameter centres(start);
    Parameter weights(Eigen::Map<const Eigen::VectorXd>(machine.coefficients.data(), count).cast<float>());
    Parameter rho(Matrix::Constant(1, 1, static_cast<float>(machine.rho)));
    std::vector<double> norms(rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row)
        norms[row] = rows.squared_norm(row);

    const auto gamma = static_cast<float>(machine.kernel.gamma);
    // Adam moves every coordinate by about its rate, so this is a fixed share of the kernel's width.
    const float centre_rate = 0.03F / std::sqrt(gamma * static_cast<float>(rows.width()));
    const std::size_t steps = std::max<std::size_t>(300, passes * rows.size() / batch_size);
    Batch batch{rows};
    Matrix values;
    Matrix gradient;
    for (std::size_t step = 0; step < steps; ++step) {
        batch.draw(norms, targets, random);
        const Index dense = batch.dense.rows();
        values.noalias() = centres.value.leftCols(dense) * batch.dense;
        batch.for_each_sparse([&](Index site, Index column, float value) {
            values.col(site) += value * centres.value.col(column);
        });
        values *= 2;
        values.colwise() -= centres.value.rowwise().squaredNorm();
        values.rowwise() -= batch.norms.transpose();
        values = (gamma * values).array().max(-30).min(0).exp();
        const Vector errors = (values.transpose() * weights.value - batch.targets).array() - rho.value(0, 0);

        const auto elapsed = static_cast<float>(step) / static_cast<float>(steps);
        const float pace =
            std::min(1.0F, 20 * elapsed) * (1 + std::cos(std::numbers::pi_v<float> * elapsed)) / 2;
        const Vector weight_gradient = values * errors;
        values = weights.value.col(0).asDiagonal() * values * errors.asDiagonal();
        gradient.noalias() = (-values.rowwise().sum()).eval().asDiagonal() * centres.value;
        gradient.leftCols(dense).noalias() += values * batch.dense.transpose();
        batch.for_each_sparse(
            [&](Index site, Index column, float value) { gradient.col(column) += value * values.col(site); });
        centres.step(gradient, pace * centre_rate);
        weights.step(weight_gradient, pace * 0.01F);
        rho.step(Matrix::Constant(1, 1, -errors.sum()), pace * 0.01F);
    }

    machine.vectors = rows.like();
    for (Index i = 0; i < count; ++i) {
        const Eigen::VectorXd centre = centres.value.row(i).cast<double>();
        machine.vectors.append({centre.data(), rows.width()});
        machine.coefficients[static_cast<std::size_t>(i)] = weights.value(i, 0);
    }
    machine.rho = rho.value(0, 0);
}

} // namespace thiolscan
