// A recipe says how a model is made from labelled sites.
#pragma once

#include "engine/encoding/encoding.hpp"
#include "kernels/machine.hpp"

namespace thiolscan {

using kernels::KernelType;

enum class Classifier : std::uint8_t { svm, potential, knn, forest };

inline constexpr std::array<std::string_view, 4> classifier_names{"svm", "potential", "knn", "forest"};
inline constexpr std::array<std::string_view, 3> kernel_names{"linear", "polynomial", "rbf"};

/// A cost or gamma: LIBSVM's own number, or a multiple of one that suits the features' variance.
struct Tunable {
    double value = 1;
    bool relative = true;

    /// `0.05`, `auto` or `auto:2`. Throws a `UsageError`.
    static Tunable parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    [[nodiscard]] double resolve(double automatic) const { return relative ? value * automatic : value; }

    bool operator==(const Tunable&) const = default;
};

/// Where a list has several values, cross-validation within the training sites chooses among them.
struct Recipe {
    std::vector<const Encoding*> encodings;
    std::size_t window = 15;
    std::vector<std::size_t> select{0}; ///< features to keep by t-test; 0 keeps all
    Classifier classifier = Classifier::svm;
    KernelType kernel = KernelType::rbf;
    std::vector<Tunable> cost{{}};
    std::vector<Tunable> gamma{{}};
    std::size_t budget = 0;            ///< vectors of an RBF model; 0 keeps every support vector
    double negatives_per_positive = 0; ///< within each protein; 0 keeps all
    std::uint64_t seed = 1;

    /// The recipe for another classifier or kernel, less the parts that cannot go with it.
    [[nodiscard]] Recipe with(Classifier new_classifier, KernelType new_kernel) const;
    /// Throws a `UsageError` if the parts do not go together.
    void check() const;
    /// As command-line options.
    [[nodiscard]] std::string text() const;

    bool operator==(const Recipe&) const = default;
};

} // namespace thiolscan
