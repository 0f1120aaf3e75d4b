// Decision values from libsvm itself, given a model and rows in its text formats.
#pragma once

#include <libsvm/svm.h>

#include <memory>
#include <string>
#include <vector>

namespace thiolscan::testing {

using LibsvmRow = std::vector<svm_node>;

std::vector<LibsvmRow> parse_libsvm_rows(const std::string& text);

class LibsvmModel {
public:
    explicit LibsvmModel(const std::string& text);

    [[nodiscard]] double decide(const LibsvmRow& row) const;

private:
    std::shared_ptr<svm_model> model_;
};

} // namespace thiolscan::testing
