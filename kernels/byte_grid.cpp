// Puts a machine on the integer grid of byte_rbf.hpp, and lays it out for that kernel.
#include "kernels/byte_rbf.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace thiolscan::kernels {
namespace {

constexpr double largest_byte = 127;
constexpr double largest_product = 32767;

/// What one raw count of `column` adds to the exponent, for each unit of a vector's value there.
double slope(const Machine& machine, std::span<const DenseColumn> columns, std::size_t column) {
    return 2 * machine.kernel.gamma * (column < columns.size() ? columns[column].scale : 1);
}

std::vector<double> steps_of(const Machine& machine, std::size_t vector, double unit,
                             std::span<const DenseColumn> columns) {
    std::vector<double> steps(machine.vectors.width());
    machine.vectors.for_each(vector, [&](std::size_t column, double value) {
        steps[column] = value * slope(machine, columns, column) / unit;
    });
    return steps;
}

double product_bound(std::span<const double> steps, std::span<const Pool> pools) {
    double above = 0;
    double below = 0;
    for (const Pool& pool : pools) {
        double highest = 0;
        double lowest = 0;
        for (const std::size_t column : pool.columns) {
            highest = std::max(highest, steps[column]);
            lowest = std::min(lowest, steps[column]);
        }
        above += pool.limit * highest;
        below -= pool.limit * lowest;
    }
    return std::max(above, below);
}

double largest_magnitude(std::span<const double> steps) {
    double largest = 0;
    for (const double step : steps)
        largest = std::max(largest, std::abs(step));
    return largest;
}

} // namespace

double snap_to_grid(Machine& machine, std::span<const DenseColumn> columns, std::span<const Pool> pools) {
    double rounding = 0;
    for (const Pool& pool : pools)
        rounding += pool.limit / 2;
    double unit = 1e-9;
    for (std::size_t i = 0; i < machine.vectors.size(); ++i) {
        const std::vector<double> steps = steps_of(machine, i, 1, columns);
        unit = std::max({unit, largest_magnitude(std::span(steps).first(columns.size())) / largest_byte,
                         product_bound(steps, pools) / (largest_product - rounding)});
    }
    Rows snapped = machine.vectors.like();
    for (std::size_t i = 0; i < machine.vectors.size(); ++i) {
        std::vector<double> values = steps_of(machine, i, unit, columns);
        for (std::size_t column = 0; column < values.size(); ++column)
            values[column] = std::round(values[column]) * unit / slope(machine, columns, column);
        snapped.append(values);
    }
    machine.vectors = std::move(snapped);
    return unit;
}

std::optional<ByteRbf> ByteRbf::compile(const Machine& machine, double unit,
                                        std::span<const DenseColumn> columns, std::span<const Pool> pools) {
    double squares = 0;
    for (const double coefficient : machine.coefficients)
        squares += coefficient * coefficient;
    // Rounding errors add like a random walk over the terms: about 2e-5 at worst for this norm.
    constexpr double largest_norm = 100;
    if (machine.kernel.type != KernelType::rbf || !(unit > 0) || squares > largest_norm * largest_norm ||
        std::ranges::any_of(columns, &DenseColumn::real))
        return {};

    constexpr double log2e = std::numbers::log2e;
    const std::size_t vectors = round_up(machine.vectors.size(), panel);
    ByteRbf out{.weights = Aligned<float>(vectors),
                .unit = static_cast<float>(unit * log2e),
                .minus_gamma = static_cast<float>(-machine.kernel.gamma * log2e),
                .rho = machine.rho};
    for (const DenseColumn& column : columns)
        out.quads = std::max(out.quads, column.source / 4 + 1);
    out.scales.resize(round_up(4 * out.quads, 16));
    out.shifts = out.scales;
    for (const DenseColumn& column : columns) {
        out.scales[column.source] = static_cast<float>(column.scale);
        out.shifts[column.source] = static_cast<float>(-column.offset * column.scale);
    }
    out.dense.resize(vectors * std::max<std::size_t>(out.quads, 1) * 4); // never a null pointer
    out.sparse.resize(vectors * machine.vectors.sparse_width * 2);

    for (std::size_t i = 0; i < machine.vectors.size(); ++i) {
        std::vector<double> steps = steps_of(machine, i, unit, columns);
        double exponent = -machine.kernel.gamma * machine.vectors.squared_norm(i);
        for (std::size_t column = 0; column < steps.size(); ++column) {
            if (std::abs(steps[column] - std::round(steps[column])) > 1e-6)
                return {};
            steps[column] = std::round(steps[column]);
            if (column < columns.size())
                exponent -= steps[column] * unit * columns[column].offset;
        }
        const double bound = product_bound(steps, pools);
        const bool in_float_range = (std::abs(exponent) + bound * unit) * log2e < 100;
        if (bound > largest_product || !in_float_range ||
            largest_magnitude(std::span(steps).first(columns.size())) > largest_byte)
            return {};

        for (std::size_t column = 0; column < columns.size(); ++column) {
            const std::size_t source = columns[column].source;
            out.dense[((i / panel * out.quads + source / 4) * panel + i % panel) * 4 + source % 4] =
                static_cast<std::int8_t>(steps[column]);
        }
        for (std::size_t column = columns.size(); column < steps.size(); ++column)
            out.sparse[((column - columns.size()) * vectors + i) * 2] =
                static_cast<std::int16_t>(steps[column]);
        out.weights[i] = static_cast<float>(machine.coefficients[i] * std::exp(exponent));
    }
    return out;
}

} // namespace thiolscan::kernels
