// The model file. docs/models.md describes the format.
#pragma once

#include "engine/model/model.hpp"

namespace thiolscan {

std::string serialise(const Model& model);

/// Fails, naming `path`, on a file that is cut, altered or of a newer format.
Model deserialise(std::string_view bytes, const std::string& path);

} // namespace thiolscan
