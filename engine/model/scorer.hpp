// Scoring sites with the fastest kernel that is exact for the model.
#pragma once

#include "engine/model/model.hpp"
#include "kernels/cubic.hpp"
#include "kernels/linear.hpp"
#include "kernels/sparse_counts.hpp"
#include "kernels/tiled.hpp"

#include <variant>

namespace thiolscan {

/// Safe to share between threads.
class Scorer {
public:
    /// `predictor` must outlive the scorer.
    explicit Scorer(const Predictor& predictor);

    /// For up to `tile_size` sites.
    void score(std::span<const Site> sites, Workspace& workspace, std::span<double> scores) const;
    /// For any number, in parallel.
    [[nodiscard]] std::vector<double> score(std::span<const Site> sites) const;
    void decide(const kernels::Tile& tile, std::span<double> scores) const;

    [[nodiscard]] std::string_view kernel_name() const;

private:
    using Compiled = std::variant<kernels::Linear, kernels::ByteRbf, kernels::SparseCounts, kernels::Cubic,
                                  kernels::Tiled<std::int16_t, float>, kernels::Tiled<float, float>,
                                  kernels::Tiled<std::int16_t, double>, kernels::AnyMachine>;

    static Compiled compile(const Predictor& predictor);

    const Predictor* predictor_;
    Compiled compiled_;
};

} // namespace thiolscan
