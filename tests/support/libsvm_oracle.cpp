#include "tests/support/libsvm_oracle.hpp"

#include "io/stream/output.hpp"

#include <sys/mman.h>

#include <sstream>

namespace thiolscan::testing {

std::vector<LibsvmRow> parse_libsvm_rows(const std::string& text) {
    std::vector<LibsvmRow> rows;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        double label = 0;
        words >> label;
        LibsvmRow& row = rows.emplace_back();
        svm_node node{};
        for (char colon = 0; words >> node.index >> colon >> node.value;)
            row.push_back(node);
        row.push_back({-1, 0});
    }
    return rows;
}

LibsvmModel::LibsvmModel(const std::string& text) {
    const io::Descriptor file(::memfd_create("model", 0));
    const std::string path = "/proc/self/fd/" + std::to_string(file.get());
    io::write_file(path, text);
    svm_model* const loaded = svm_load_model(path.c_str());
    if (loaded == nullptr)
        throw std::runtime_error("libsvm refuses the model");
    model_.reset(loaded, [](svm_model* model) { svm_free_and_destroy_model(&model); });
}

double LibsvmModel::decide(const LibsvmRow& row) const {
    double value = 0;
    svm_predict_values(model_.get(), row.data(), &value);
    return value;
}

} // namespace thiolscan::testing
