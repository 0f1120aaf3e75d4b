// A support vector machine as LIBSVM defines it: f(x) = sum_i a_i K(x, s_i) - rho.
#pragma once

#include "kernels/aligned.hpp"
#include "kernels/tile.hpp"

#include <cmath>

namespace thiolscan::kernels {

enum class KernelType : std::uint8_t { linear, polynomial, rbf };

/// K(x, s) is x.s, (gamma x.s + coef0)^degree or exp(-gamma |x - s|^2).
struct Kernel {
    KernelType type = KernelType::rbf;
    double gamma = 1;
    double coef0 = 0;
    int degree = 3;

    static constexpr int largest_degree = 32;
    [[nodiscard]] bool valid() const {
        return gamma > 0 && std::isfinite(gamma + coef0) && degree >= 0 && degree <= largest_degree;
    }

    bool operator==(const Kernel&) const = default;
};

struct Machine {
    Kernel kernel;
    Rows vectors;
    std::vector<double> coefficients;
    double rho = 0;

    bool operator==(const Machine&) const = default;
};

/// sum_i a_i s_i: the weights of a linear machine.
std::vector<double> summed_vector(const Machine& machine);

/// One dense feature: (raw value - offset) * scale, where the raw value is in a `Tile`.
struct DenseColumn {
    bool real = false;      ///< from `Tile::reals`, not `Tile::bytes`
    std::size_t source = 0; ///< index within the site's bytes or reals
    double offset = 0;
    double scale = 1;

    [[nodiscard]] double raw(const Tile& tile, std::size_t site) const {
        return real ? double{tile.reals[site * tile.real_stride + source]}
                    : tile.bytes[site * tile.byte_stride + source];
    }
    [[nodiscard]] double scaled(const Tile& tile, std::size_t site) const {
        return (raw(tile, site) - offset) * scale;
    }
};

/// Scales a tile's features.
Rows expand(const Tile& tile, std::span<const DenseColumn> columns, std::size_t sparse_width);

} // namespace thiolscan::kernels
