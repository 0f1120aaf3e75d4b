#include "engine/shard/split.hpp"

#include "engine/shard/partition.hpp"
#include "io/stream/atomic_file.hpp"
#include "io/stream/encoder.hpp"
#include "io/stream/frames.hpp"

#include <deque>
#include <filesystem>

namespace thiolscan {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> part_paths(const Pipeline& pipeline, std::size_t parts, const std::string& folder) {
    std::error_code error;
    if (fs::create_directories(folder, error); error)
        fail("{}: cannot make the folder: {}", folder, error.message());
    std::vector<std::string> paths;
    for (std::size_t part = 1; part <= parts; ++part)
        paths.push_back(fs::path(folder) /
                        fmt::format("part-{:0{}}.fasta.zst", part, std::to_string(parts).size()));
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const std::string name = entry.path().filename();
        if (!name.starts_with("part-") || !name.ends_with(".fasta.zst"))
            continue;
        if (!std::ranges::binary_search(paths, entry.path().native()))
            fail("{}: is left from another split and would be mixed up with this one; remove it or choose "
                 "another folder",
                 entry.path().native());
        for (const io::Source& source : pipeline.sources)
            io::refuse_overwriting(entry.path(), {&source.path, 1});
    }
    return paths;
}

} // namespace

void split(Pipeline pipeline, std::size_t parts, const std::string& folder) {
    std::uint64_t total = 0;
    for (const io::Source& source : pipeline.sources)
        total += required_size(source);
    // A decoder reads ahead, so stored bytes tell the place well enough only for large parts.
    const bool by_text = total < parts * (std::uint64_t{2} << 20);
    if (by_text) {
        total = 0;
        for (const io::Source& source : pipeline.sources)
            total += io::decoded_size(source.path);
    }
    pipeline.reading.chunk_size =
        std::min<std::uint64_t>(pipeline.reading.chunk_size, total / parts / 32 + 1);
    pipeline.reading.parse_only_starts = true;

    const std::vector<std::string> paths = part_paths(pipeline, parts, folder);
    std::deque<io::AtomicFile> files;
    io::Buffer empty_frame;
    compress(io::Codec::zstd, "", empty_frame);
    const auto open_up_to = [&](std::size_t count) {
        while (files.size() < count) {
            if (!files.empty())
                files.back().close();
            files.emplace_back(paths[files.size()]).write(empty_frame.view());
        }
    };

    std::uint64_t done = 0;
    const auto pack = [](Batch& batch) {
        compress(io::Codec::zstd, batch.chunk.text.view(), batch.rows);
        return true;
    };
    run_graph(pipeline, pack, [&](const Batch& batch) {
        const std::uint64_t next = by_text ? done + batch.chunk.text.size() : batch.chunk.stored_bytes;
        open_up_to(std::min<std::uint64_t>(parts, share_of((done + next) / 2, parts, total + 1) + 1));
        files.back().write(batch.rows.view());
        done = next;
    });
    open_up_to(parts);
    files.back().close();
    for (io::AtomicFile& file : files)
        file.commit();
}

} // namespace thiolscan
