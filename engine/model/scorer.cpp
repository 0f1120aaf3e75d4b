#include "engine/model/scorer.hpp"

#include "engine/threads.hpp"

namespace thiolscan {

Scorer::Scorer(const Predictor& predictor) : predictor_(&predictor), compiled_(compile(predictor)) {}

Scorer::Compiled Scorer::compile(const Predictor& predictor) {
    const kernels::Machine& machine = predictor.machine;
    const FeatureSpace& features = predictor.features;
    if (machine.kernel.type == KernelType::linear)
        return kernels::Linear::compile(machine, features.columns());
    if (auto bytes = kernels::ByteRbf::compile(machine, predictor.unit, features.columns(), features.pools()))
        return std::move(*bytes);
    if (auto counts = kernels::SparseCounts::compile(machine, features.most_words()))
        return std::move(*counts);
    if (single_precision_suffices(machine))
        return kernels::VectorSet<float>(machine.vectors, machine.coefficients);
    return kernels::VectorSet<double>(machine.vectors, machine.coefficients);
}

std::string_view Scorer::kernel_name() const {
    constexpr std::array<std::string_view, std::variant_size_v<Compiled>> names{
        "linear", "8-bit", "sparse", "single-precision", "double-precision"};
    return names.at(compiled_.index());
}

void Scorer::decide(const kernels::Tile& tile, std::span<double> scores) const {
    scores = scores.first(tile.sites);
    std::visit(
        [&]<class Kernel>(const Kernel& kernel) {
            if constexpr (!requires { kernel.decide(tile, scores); }) {
                const kernels::Machine& machine = predictor_->machine;
                kernel.weighted_sums(machine.kernel, predictor_->features.scale(tile), 0, scores);
                for (double& score : scores)
                    score -= machine.rho;
            } else {
                kernel.decide(tile, scores);
            }
        },
        compiled_);
}

void Scorer::score(std::span<const Site> sites, Workspace& workspace, std::span<double> scores) const {
    predictor_->features.encode(sites, workspace);
    decide(workspace.tile, scores);
}

std::vector<double> Scorer::score(std::span<const Site> sites) const {
    std::vector<double> scores(sites.size());
    parallel_ranges(sites.size(), tile_size, [&](std::size_t first, std::size_t count) {
        Workspace workspace;
        score(sites.subspan(first, count), workspace, std::span(scores).subspan(first, count));
    });
    return scores;
}

} // namespace thiolscan
