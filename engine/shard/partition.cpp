#include "engine/shard/partition.hpp"

#include "io/digest.hpp"
#include "io/stream/frames.hpp"

namespace thiolscan {
namespace {

/// The part of a file that lies from stored byte `begin` to `end`, moved to where it can be
/// entered. Without a path if nothing is left of it.
io::Source stretch_of(const io::Source& whole, std::uint64_t begin, std::uint64_t end) {
    const std::string& path = whole.path;
    const std::uint64_t size = required_size(whole);
    if (begin == 0 && end == size)
        return whole;
    const io::Frames frames(path);
    const bool decoded = !frames.can_enter();
    const std::uint64_t length = decoded ? io::decoded_size(path) : size;
    const auto place = [&](std::uint64_t offset) {
        return decoded ? share_of(length, offset, size) : frames.next_start(offset);
    };
    const io::Source stretch{path, place(begin), end == size ? io::Input::no_limit : place(end), decoded,
                             0,    whole.status};
    return stretch.begin == stretch.end || (stretch.begin == length && begin > 0) ? io::Source{} : stretch;
}

} // namespace

std::uint64_t share_of(std::uint64_t total, std::uint64_t part, std::uint64_t parts) {
    return static_cast<std::uint64_t>(static_cast<__uint128_t>(total) * part / parts);
}

std::uint64_t required_size(const io::Source& source) {
    if (!source.status)
        fail<UsageError>("{}: a pipe cannot be cut into parts, since its size is unknown; save it to a file",
                         io::display_name(source.path));
    return source.status->size;
}

std::vector<io::Source> stretches_of(std::span<const io::Source> whole, const Shard& shard) {
    std::vector<std::uint64_t> sizes;
    std::uint64_t total = 0;
    for (const io::Source& source : whole)
        total += sizes.emplace_back(required_size(source));
    const std::uint64_t begin = share_of(total, shard.index - 1, shard.count);
    const std::uint64_t end = share_of(total, shard.index, shard.count);

    std::vector<io::Source> stretches;
    std::uint64_t start = 0;
    for (std::size_t i = 0; i < whole.size(); start += sizes[i++]) {
        const std::uint64_t from = std::max(begin, start);
        const std::uint64_t to = std::min(end, start + sizes[i]);
        if (from < to)
            if (io::Source stretch = stretch_of(whole[i], from - start, to - start); !stretch.path.empty())
                stretches.push_back(std::move(stretch));
    }
    return stretches;
}

void count_preceding_records(Pipeline& pipeline) {
    if (pipeline.sources.empty() || pipeline.sources[0].begin == 0)
        return;
    io::Source& first = pipeline.sources[0];
    const Pipeline preceding{{{first.path, 0, first.begin, first.decoded}},
                             {.assume_protein = true, .skip_invalid = true},
                             [](std::string_view) {}};
    const io::SourceCounts counts = run_graph(preceding, [](Batch&) { return true; }, [](const Batch&) {})[0];
    first.records_before = counts.proteins + counts.skipped;
}

std::string input_fingerprint(std::span<const io::Source> whole) {

    constexpr std::size_t sampled_files = 8;
    io::Digest digest;
    for (std::size_t i = 0; i < whole.size(); ++i) {
        const std::string& path = whole[i].path;
        const std::optional<io::FileStatus>& status = whole[i].status;
        if (!status)
            return {};
        digest.add(fmt::format("{} {} {}\n", std::string_view(path).substr(path.rfind('/') + 1), status->size,
                               status->changed));
        if (i < sampled_files)
            digest.add(io::Frames(path).bytes().substr(0, 256 << 10));
    }
    return digest.text();
}

} // namespace thiolscan
