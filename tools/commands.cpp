// The table of subcommands.
#include "tools/command.hpp"

namespace thiolscan::tools {

Command root_command() {
    return {.name = "thiolscan",
            .summary = "Rank every cysteine of a proteome as a candidate S-glutathionylation site",
            .example = "thiolscan scan proteome.fasta.gz -o sites.tsv",
            .subcommands = {scan_command(), split_command(), merge_command(), train_command(),
                            evaluate_command(), audit_command(), features_command(), model_command(),
                            motifs_command(), structure_command(), manual_command()}};
}

} // namespace thiolscan::tools
