#include "engine/train/rivals.hpp"
#include "io/error.hpp"

#include <dlfcn.h>
#include <xgboost/c_api.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace thiolscan {
namespace {

// XGBoost is loaded on first use, since loading it takes longer than scanning a protein.
void* symbol(const char* name) {
    static void* const library = ::dlopen("libxgboost.so.0", RTLD_NOW);
    void* const address = library != nullptr ? ::dlsym(library, name) : nullptr;
    if (address == nullptr)
        fail("the random forest needs XGBoost's library: apt-get install libxgboost0");
    return address;
}

#define XGBOOST(function) reinterpret_cast<decltype(&(function))>(symbol(#function))

void check(int status) {
    if (status != 0)
        fail("XGBoost: {}", XGBOOST(XGBGetLastError)());
}

using Handle = std::unique_ptr<void, int (*)(void*)>;

Handle matrix_of(const kernels::Rows& rows) {
    std::vector<std::size_t> starts{0};
    std::vector<unsigned> columns;
    std::vector<float> values;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        rows.for_each(row, [&](std::size_t column, double value) {
            columns.push_back(static_cast<unsigned>(column));
            values.push_back(static_cast<float>(value));
        });
        starts.push_back(columns.size());
    }
    DMatrixHandle matrix = nullptr;
    check(XGBOOST(XGDMatrixCreateFromCSREx)(starts.data(), columns.data(), values.data(), starts.size(),
                                            values.size(), rows.width(), &matrix));
    return {matrix, XGBOOST(XGDMatrixFree)};
}

} // namespace

std::vector<double> random_forest(const kernels::Rows& training, const std::vector<bool>& labels,
                                  const kernels::Rows& test, std::uint64_t seed) {
    check(XGBOOST(XGBSetGlobalConfig)(R"({"verbosity": 0})"));
    const Handle known = matrix_of(training);
    const std::vector<float> targets(labels.begin(), labels.end());
    check(XGBOOST(XGDMatrixSetFloatInfo)(known.get(), "label", targets.data(), targets.size()));

    void* const cached = known.get();
    BoosterHandle created = nullptr;
    check(XGBOOST(XGBoosterCreate)(&cached, 1, &created));
    const Handle forest(created, XGBOOST(XGBoosterFree));
    const auto set = [&](const char* name, const auto& value) {
        check(XGBOOST(XGBoosterSetParam)(forest.get(), name, fmt::format("{}", value).c_str()));
    };
    const auto positives = static_cast<double>(std::ranges::count(labels, true));
    // One round of squared error from 0.5 at full rate makes each leaf the weighted share of positives in it.
    set("objective", "reg:squarederror");
    set("base_score", 0.5);
    set("eta", 1);
    set("lambda", 0);
    set("scale_pos_weight", (static_cast<double>(labels.size()) - positives) / positives);
    set("num_parallel_tree", 300);
    set("subsample", 0.632);
    set("colsample_bynode", 1 / std::sqrt(static_cast<double>(training.width())));
    set("max_depth", 16);
    set("min_child_weight", 5);
    set("tree_method", "exact");
    set("nthread", 1); // the folds run in parallel
    set("seed", seed % (1U << 31));
    check(XGBOOST(XGBoosterUpdateOneIter)(forest.get(), 0, known.get()));

    const Handle unknown = matrix_of(test);
    bst_ulong count = 0;
    const float* shares = nullptr;
    check(XGBOOST(XGBoosterPredict)(forest.get(), unknown.get(), 0, 0, 0, &count, &shares));
    std::vector<double> scores(count);
    std::transform(shares, shares + count, scores.begin(), [](double share) { return 2 * share - 1; });
    return scores;
}

} // namespace thiolscan
