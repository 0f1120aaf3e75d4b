// The features of every cysteine, as LIBSVM rows.
#pragma once

#include "engine/encoding/feature_space.hpp"
#include "engine/scan/graph.hpp"

namespace thiolscan {

/// One row, with the label 0, for each row of a scan.
void write_feature_rows(const Pipeline& pipeline, const FeatureSpace& features, const WriteText& write);

} // namespace thiolscan
