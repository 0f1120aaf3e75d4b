// LIBSVM's text formats for feature rows and for models. libsvm's own writer keeps 8 digits and its loader
// accepts half a file, so neither is used.
#pragma once

#include "engine/model/model.hpp"

namespace thiolscan {

/// Appends ` INDEX:VALUE` for each value that is not zero, to single precision, and a line end.
void write_libsvm_features(const Rows& rows, std::size_t row, io::Buffer& out);

/// A two-class model with the labels 1 and -1, whose decision value is the machine's.
std::string write_libsvm_model(const kernels::Machine& machine);

/// Reads a two-class model that was trained on `features`. The larger label is taken as the site's.
kernels::Machine read_libsvm_model(std::string_view text, const std::string& path,
                                   const FeatureSpace& features);

} // namespace thiolscan
