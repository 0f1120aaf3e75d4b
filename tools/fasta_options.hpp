// The options of the subcommands that stream FASTA.
#pragma once

#include "engine/scan/graph.hpp"
#include "tools/console.hpp"

namespace thiolscan::tools {

/// `--assume-protein` and `--skip-invalid`.
std::vector<Option> reading_options(io::FastaOptions& reading);

Option output_option(std::string& output);

struct FastaInputs {
    std::vector<std::string> paths;
    std::string list; ///< a file that names more
    io::FastaOptions reading;

    std::vector<Option> options();

    /// Checks that every input can be read and that none is `output`, before any work is done.
    Pipeline pipeline(Console& console, const std::string& output);
};

} // namespace thiolscan::tools
