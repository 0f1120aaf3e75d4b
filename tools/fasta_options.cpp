#include "tools/fasta_options.hpp"

#include "io/path_list.hpp"
#include "io/stream/atomic_file.hpp"

namespace thiolscan::tools {

std::vector<Option> reading_options(io::FastaOptions& reading) {
    return {flag("--assume-protein", "Take sequences that look like nucleotides as proteins",
                 reading.assume_protein),
            flag("--skip-invalid", "Report invalid records or rows, and go on without them",
                 reading.skip_invalid)};
}

Option output_option(std::string& output) {
    return {"-o,--output", "FILE", "Where to write (default: standard output); .gz and .zst compress",
            into(output)};
}

std::vector<Option> FastaInputs::options() {
    std::vector<Option> all = reading_options(reading);
    all.push_back(
        many({"fasta", "FILE", "Protein FASTA, plain or compressed (default: standard input)", into(paths)}));
    all.push_back({"--files-from", "LIST", "A file that names the inputs, one on each line", into(list)});
    all.push_back({"--chunk-size", "BYTES", "Text handed to a thread at a time; results do not depend on it",
                   into<std::size_t>(reading.chunk_size, 1, 16 << 20)});
    return all;
}

Pipeline FastaInputs::pipeline(Console& console, const std::string& output) {
    if (!list.empty())
        std::ranges::move(io::read_path_list(list), std::back_inserter(paths));
    if (paths.empty())
        paths.emplace_back("-");
    io::refuse_overwriting(output, paths);
    Pipeline pipeline{.reading = reading, .warn = tell, .progress = &console.progress()};
    std::uint64_t total = 0;
    bool sizes_known = true;
    for (const std::string& path : paths) {
        const io::Source& source = pipeline.sources.emplace_back(io::Source::whole(path));
        total += source.status ? source.status->size : 0;
        sizes_known = sizes_known && source.status;
    }
    console.progress().expect(sizes_known ? total : 0);
    return pipeline;
}

} // namespace thiolscan::tools
