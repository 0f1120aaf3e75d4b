// The models that are compiled into the program, and loading a model by name or path.
#pragma once

#include "engine/model/model.hpp"

namespace thiolscan {

struct BuiltIn {
    std::string_view name;
    std::string_view summary;
    std::string_view feature; ///< UniProt's name for what it predicts
    Recipe recipe;
    std::string_view file; ///< the contents of data/models/NAME.model
};

/// The default comes first.
std::span<const BuiltIn> built_in_models();

/// Null if there is none.
const BuiltIn* find_built_in(std::string_view name);

/// The file that `load_model` would read; empty for a built-in model.
inline std::string model_path(const std::string& name_or_path) {
    return find_built_in(name_or_path) == nullptr ? name_or_path : "";
}

/// A built-in name wins over a file that is called the same; `./NAME` reaches the file.
Model load_model(const std::string& name_or_path);

} // namespace thiolscan
