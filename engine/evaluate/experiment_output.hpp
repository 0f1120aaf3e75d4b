// An experiment as JSON, as a report and as a table of scores.
#pragma once

#include "engine/dataset/load.hpp"
#include "engine/evaluate/experiment.hpp"

namespace thiolscan {

std::string experiment_json(const Experiment& experiment, const LoadedDataset& data);
io::Document experiment_document(const Experiment& experiment, const LoadedDataset& data);
std::string scores_table(const Experiment& experiment, const LoadedDataset& data);

} // namespace thiolscan
