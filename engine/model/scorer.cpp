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
    // The sparse kernel slows down as vectors share more words, so it has a second turn before slower rivals.
    if (auto counts = kernels::SparseCounts::compile(machine, features.most_words(), 0.6))
        return std::move(*counts);
    if (auto cubic = kernels::Cubic::compile(machine, features.columns()))
        return std::move(*cubic);
    if (auto shorts = kernels::Tiled<std::int16_t, float>::compile(machine, features.columns()))
        return std::move(*shorts);
    if (auto counts = kernels::SparseCounts::compile(machine, features.most_words(), 1.4))
        return std::move(*counts);
    if (auto floats = kernels::Tiled<float, float>::compile(machine, features.columns()))
        return std::move(*floats);
    if (auto precise = kernels::Tiled<std::int16_t, double>::compile(machine, features.columns()))
        return std::move(*precise);
    return kernels::AnyMachine(machine, features.columns());
}

std::string_view Scorer::kernel_name() const {
    constexpr std::array<std::string_view, std::variant_size_v<Compiled>> names{
        "linear",           "8-bit",          "sparse",          "cubic", "16-bit",
        "single-precision", "precise 16-bit", "double-precision"};
    return names.at(compiled_.index());
}

void Scorer::decide(const kernels::Tile& tile, std::span<double> scores) const {
    std::visit([&](const auto& kernel) { kernel.decide(tile, scores); }, compiled_);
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
