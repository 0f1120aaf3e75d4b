#include "engine/model/recipe.hpp"

#include "io/error.hpp"
#include "io/text.hpp"

#include <cmath>
#include <functional>

namespace thiolscan {
namespace {

template <class Item, class Show>
std::string joined(const std::vector<Item>& items, Show show) {
    std::string text;
    for (const Item& item : items)
        text += fmt::format("{}{}", text.empty() ? "" : ",", std::invoke(show, item));
    return text;
}

std::string or_all(double count) {
    return count == 0 ? "all" : fmt::format("{}", count);
}

} // namespace

Tunable Tunable::parse(std::string_view text) {
    if (text == "auto")
        return {};
    const bool relative = text.starts_with("auto:");
    const auto value = io::parse_number<double>(relative ? text.substr(5) : text);
    if (!value || !std::isfinite(*value) || *value <= 0)
        fail<UsageError>("'{}' is not a positive number, auto or auto:FACTOR", io::excerpt(text));
    return {*value, relative};
}

std::string Tunable::text() const {
    return *this == Tunable{} ? "auto" : fmt::format("{}{}", relative ? "auto:" : "", value);
}

Recipe Recipe::with(Classifier new_classifier, KernelType new_kernel) const {
    Recipe changed = *this;
    changed.classifier = new_classifier;
    changed.kernel = new_kernel;
    if (new_classifier != Classifier::svm || new_kernel != KernelType::rbf)
        changed.budget = 0;
    if (new_classifier == Classifier::potential) {
        changed.encodings = {&encodings::binary};
        changed.select = {0};
    }
    return changed;
}

void Recipe::check() const {
    check_window(window);
    if (encodings.empty() || select.empty() || cost.empty() || gamma.empty())
        fail<UsageError>("a recipe needs an encoding, a feature count, a cost and a gamma");
    if (classifier == Classifier::potential &&
        (encodings != std::vector{&encodings::binary} || select != std::vector<std::size_t>{0}))
        fail<UsageError>("the potential takes the binary encoding alone, with all its features");
    if (budget > 0 && (classifier != Classifier::svm || kernel != KernelType::rbf))
        fail<UsageError>("only an SVM with the RBF kernel takes a budget");
}

std::string Recipe::text() const {
    std::string options = fmt::format(
        "--encoding {} --window {} --select {} --classifier {}", joined(encodings, &Encoding::name), window,
        joined(select, [](std::size_t count) { return or_all(static_cast<double>(count)); }),
        classifier_names.at(static_cast<std::size_t>(classifier)));
    if (classifier == Classifier::svm)
        options +=
            fmt::format(" --kernel {} --cost {} --gamma {} --budget {}",
                        kernel_names.at(static_cast<std::size_t>(kernel)), joined(cost, &Tunable::text),
                        joined(gamma, &Tunable::text), or_all(static_cast<double>(budget)));
    return options +
           fmt::format(" --negatives-per-positive {} --seed {}", or_all(negatives_per_positive), seed);
}

} // namespace thiolscan
