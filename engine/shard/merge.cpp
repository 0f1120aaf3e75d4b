#include "engine/shard/merge.hpp"

#include "engine/scan/best_rows.hpp"
#include "engine/threads.hpp"
#include "io/stream/text_file.hpp"

#include <fmt/format.h>

#include <filesystem>

namespace thiolscan {
namespace {

struct Part {
    std::string path;
    Summary summary;
    std::string problem;
};

void require_whole(const Part& part, const WriteText& use) {
    Tally tally;
    io::read_pieces(part.path, [&](std::string_view piece) {
        tally.add(piece);
        use(piece);
    });
    if (!tally.matches(part.summary))
        fail("{}: is cut short or altered: it does not match its summary", part.path);
}

std::vector<Part> read_parts(std::span<const std::string> paths) {
    std::vector<Part> parts;
    for (const std::string& path : paths)
        if (!path.ends_with(Summary::ending))
            parts.push_back({path});
    parallel_each(parts.size(), [&](std::size_t i) {
        Part& part = parts[i];
        try {
            if (!std::filesystem::exists(part.path))
                fail("{}: no such file", part.path);
            part.summary = Summary::read(part.path);
            require_whole(part, [](std::string_view) {});
        } catch (const Error& error) {
            part.problem = error.what();
        }
    });
    return parts;
}

void require_one_job(const Part& first, const Part& part) {
    for (const auto& [key, value] : first.summary.job) {
        const auto other = part.summary.job.find(key);
        if (other == part.summary.job.end() || other->second != value)
            fail("{} was made with another {} than {}{}", part.path, key, first.path,
                 key == "input"
                     ? " (the files' names, sizes and times of change must agree; cp -p keeps the time)"
                     : fmt::format(", which has: {}", value));
    }
    if (part.summary.shard.count != first.summary.shard.count)
        fail("{} is one of {} shards, but {} is one of {}", part.path, part.summary.shard.count, first.path,
             first.summary.shard.count);
}

/// Returns the parts by index.
std::vector<const Part*> arrange(std::span<const Part> parts) {
    const auto first =
        std::ranges::find_if(parts, [](const Part& part) { return !part.summary.job.empty(); });
    if (first == parts.end())
        fail("{}", parts.empty() ? "name the parts, not only their summaries" : parts[0].problem);
    std::vector<const Part*> ordered(first->summary.shard.count);
    std::string problems;
    for (const Part& part : parts) {
        if (!part.summary.job.empty())
            require_one_job(*first, part);
        if (!part.problem.empty())
            problems += part.problem + '\n';
        else if (const Part* twin = std::exchange(ordered[part.summary.shard.index - 1], &part))
            fail("shard {} is repeated: {} and {}", part.summary.shard.index, twin->path, part.path);
    }
    std::vector<std::size_t> missing;
    for (std::size_t i = 0; i < ordered.size(); ++i)
        if (ordered[i] == nullptr)
            missing.push_back(i + 1);
    if (!missing.empty())
        fail("{0}{1} of {2} shards are missing or unfinished. Resubmit with --array={3} and --shard auto/{2}",
             problems, missing.size(), ordered.size(), array_list(missing));
    if (!problems.empty())
        fail("{}", io::trim(problems));
    return ordered;
}

void add_counts(const Summary& part, Summary& whole) {
    whole.counts.add(part.counts);
    for (const auto& input : part.inputs) {
        if (&input == part.inputs.data() && !whole.inputs.empty() && whole.inputs.back().first == input.first)
            whole.inputs.back().second += input.second;
        else
            whole.inputs.push_back(input);
    }
}

/// Writes the header of the first part, and passes on the rows of each.
void for_each_body(std::span<const Part* const> parts, const WriteText& write,
                   const std::function<void(const Part&, std::string_view)>& use, Progress& progress) {
    progress.expect(parts.size());
    for (const Part* part : parts) {
        std::size_t header = part->summary.header_bytes;
        require_whole(*part, [&](std::string_view piece) {
            const std::string_view head = piece.substr(0, header);
            header -= head.size();
            if (part == parts[0])
                write(head);
            use(*part, piece.substr(head.size()));
        });
        progress.advance();
    }
}

std::vector<double> merge_ranked(std::span<const Part* const> parts, const WriteText& write,
                                 Progress& progress) {
    BestRows best(parts[0]->summary.top);
    std::vector<std::size_t> rows_seen(parts.size());
    std::string rows;
    const auto use = [&](const Part& part, std::string_view text) {
        const std::size_t shard = part.summary.shard.index - 1;
        std::vector<BestRows::Item> items;
        std::size_t start = 0;
        std::size_t end = rows.size();
        for (rows += text; (end = rows.find('\n', end)) != std::string::npos; start = ++end) {
            const std::size_t index = rows_seen[shard]++;
            if (index >= part.summary.top_scores.size())
                fail("{}: has more rows than its summary", part.path);
            items.push_back({{part.summary.top_scores[index], shard, index}, {start, end + 1 - start}});
        }
        best.offer(items, std::string_view(rows).substr(0, start));
        rows.erase(0, start);
    };
    for_each_body(parts, write, use, progress);
    return std::move(best).write(write);
}

} // namespace

std::string array_list(std::span<const std::size_t> indices) {
    std::vector<std::string> runs;
    for (std::size_t first = 0, last = 0; first < indices.size(); first = ++last) {
        while (last + 1 < indices.size() && indices[last + 1] == indices[last] + 1)
            ++last;
        runs.push_back(last == first ? std::to_string(indices[first])
                                     : fmt::format("{}{}{}", indices[first], last == first + 1 ? ',' : '-',
                                                   indices[last]));
    }
    return fmt::format("{}", fmt::join(runs, ","));
}

Summary merge(std::span<const std::string> paths, const WriteText& write, Progress& progress) {
    const std::vector<Part> parts = read_parts(paths);
    const std::vector<const Part*> ordered = arrange(parts);
    const Summary& first = ordered[0]->summary;
    Summary whole{.job = first.job, .header_bytes = first.header_bytes, .top = first.top};
    for (const Part* part : ordered)
        add_counts(part->summary, whole);

    Tally tally;
    const auto tallied = [&](std::string_view text) {
        tally.add(text);
        write(text);
    };
    if (whole.top == 0) {
        for_each_body(ordered, tallied, [&](const Part&, std::string_view rows) { tallied(rows); }, progress);
    } else {
        whole.top_scores = merge_ranked(ordered, tallied, progress);
        whole.counts.rows = whole.top_scores.size();
    }
    tally.store_in(whole);
    return whole;
}

} // namespace thiolscan
