#include "engine/model/describe.hpp"

#include "engine/evaluate/metrics.hpp"
#include "engine/model/scorer.hpp"
#include "io/results/rows.hpp"

namespace thiolscan {
namespace {

std::string describe_kernel(const Predictor& predictor) {
    const kernels::Kernel& kernel = predictor.machine.kernel;
    std::string text(kernel_names.at(static_cast<std::size_t>(kernel.type)));
    if (kernel.type != KernelType::linear)
        text += fmt::format(", gamma {:.6g}", kernel.gamma);
    if (kernel.type == KernelType::polynomial)
        text += fmt::format(", degree {}, coef0 {:.6g}", kernel.degree, kernel.coef0);
    if (predictor.cost > 0)
        text += fmt::format(", cost {:.6g}", predictor.cost);
    return text;
}

void print_potential(const Predictor& predictor, io::Buffer& out) {
    const std::vector<double> weights = summed_vector(predictor.machine);
    out.print("\nRatio of each residue's frequency around sites to that around other cysteines:\nplace");
    for (const char residue : kernels::amino_acids)
        out.print("{:>6}", residue);
    for (std::size_t i = 0; i < weights.size(); ++i) {
        if (i % kernels::alphabet_size == 0)
            out.print("\n{:>5}", place_name(i / kernels::alphabet_size, predictor.features.window()));
        out.print(" {:>5.2f}", std::exp(weights[i]));
    }
    out.push_back('\n');
}

} // namespace

std::string describe(const Model& model) {
    io::Buffer out;
    const auto line = [&](std::string_view key, const auto& value) { out.print("{:<22}{}\n", key, value); };
    const Predictor& predictor = model.predictor;
    line("name", model.name);
    line("digest", model.digest);
    line("recipe", model.recipe ? model.recipe->text() : "none: imported from LIBSVM");
    line("window", predictor.features.window());
    for (const FeatureBlock& block : predictor.features.blocks())
        line("features", fmt::format("{} of {}", block.kept.size(), block.encoding->name));
    line("kernel", describe_kernel(predictor));
    line("vectors", fmt::format("{}, scored by the {} kernel", predictor.machine.vectors.size(),
                                Scorer(predictor).kernel_name()));
    if (const TrainingRecord& training = model.training; training.sites > 0) {
        line("training data",
             fmt::format("{} cysteines ({} positive) of {} proteins in {} groups", training.sites,
                         training.positives, training.proteins.size(), training.groups));
        line("training digest", training.digest);
    }
    for (std::size_t level = 0; level < specificities.size(); ++level)
        line(fmt::format("threshold {}", io::confidence_names[level + 1]),
             model.thresholds ? fmt::format("{:.4f} ({:.0f}% of unseen negatives score lower)",
                                            (*model.thresholds)[level], 100 * specificities[level])
                              : "none");
    if (!model.figures.empty())
        out.print("\nCross-validated in {} folds that keep groups together:\n", model.folds);
    for (const MetricField& field : metric_fields)
        if (const auto figure = model.figures.find(std::string(field.key)); figure != model.figures.end())
            line(field.heading, fmt::format("{:.3f}", figure->second));
    if (model.recipe && model.recipe->classifier == Classifier::potential)
        print_potential(predictor, out);
    return std::string(out.view());
}

} // namespace thiolscan
