#include "engine/shard/summary.hpp"

#include "engine/shard/partition.hpp"
#include "io/json.hpp"
#include "io/stream/text_file.hpp"

#include <nlohmann/json.hpp>

#include <filesystem>

namespace thiolscan {
namespace {

namespace fs = std::filesystem;

constexpr std::array<const char*, 4> placing_keys{"placed", "not_annotated", "ambiguous", "wrong_length"};

io::Json counts_json(const io::SourceCounts& counts) {
    return {
        {"proteins", counts.proteins}, {"residues", counts.residues}, {"skipped_records", counts.skipped}};
}

std::optional<Summary> try_reading(const std::string& output) {
    try {
        return Summary::read(output);
    } catch (const Error&) {
        return {};
    }
}

} // namespace

Summary Summary::plan(const Pipeline& whole, std::span<const Model> models, const ScanOptions& options,
                      const Shard& shard) {
    std::string model_list;
    for (const Model& model : models)
        model_list += fmt::format("{}{} {}", model_list.empty() ? "" : ", ", model.name, model.digest);
    std::string rows(options.format->name);
    for (const io::Column column : options.columns)
        rows += fmt::format(" {}", io::name_of(column));
    if (options.known != nullptr)
        rows += " known " + options.known->digest;
    if (options.genome != nullptr)
        rows += " genome " + options.genome->digest();
    const std::string filter =
        fmt::format("min-confidence {}, min-score {}, top {}, skip-invalid {}, assume-protein {}",
                    io::confidence_names[static_cast<std::size_t>(options.min_confidence)],
                    options.min_score.value_or(-INFINITY), options.top, whole.reading.skip_invalid,
                    whole.reading.assume_protein);
    return {.job = {{"version", THIOLSCAN_VERSION},
                    {"input", input_fingerprint(whole.sources)},
                    {"model", model_list},
                    {"filter", filter},
                    {"format", rows}},
            .shard = shard,
            .top = options.top};
}

void Summary::record(const Pipeline& pipeline, const ScanResult& result) {
    for (std::size_t i = 0; i < pipeline.sources.size(); ++i)
        inputs.emplace_back(pipeline.sources[i].path, result.sources[i]);
    counts = result.counts;
    header_bytes = result.header_bytes;
    top_scores = result.top_scores;
}

std::string Summary::json() const {
    io::Json json{
        {"job", job}, {"shard", shard.index}, {"shards", shard.count}, {"inputs", io::Json::array()}};
    io::SourceCounts total;
    for (const auto& [path, input] : inputs) {
        json["inputs"].push_back({{"path", path}, {"counts", counts_json(input)}});
        total += input;
    }
    io::Json& all = json["counts"] = counts_json(total);
    all.update({{"cysteines", counts.cysteines()}, {"rows", counts.rows}, {"known", counts.known}});
    for (std::size_t i = 0; i < io::confidence_names.size(); ++i)
        all["confidence"][std::string(io::confidence_names[i])] = counts.by_confidence[i];
    for (std::size_t i = 0; i < placing_keys.size(); ++i)
        all["genome"][placing_keys[i]] = counts.by_placing[i];
    json["output"] = {{"bytes", bytes},
                      {"digest", digest},
                      {"header_bytes", header_bytes},
                      {"top", top},
                      {"top_scores", top_scores}};
    return io::json_text(json);
}

Summary Summary::read(const std::string& output) {
    const std::string path = output + std::string(ending);
    if (!fs::exists(path))
        fail("{}: has no {} beside it, so it is not a finished part", output,
             fs::path(path).filename().native());
    try {
        const io::Json json = io::Json::parse(io::read_file(path));
        const io::Json& file = json.at("output");
        const io::Json& all = json.at("counts");
        Summary summary{.shard = {json.at("shard"), json.at("shards")},
                        .counts = {.rows = all.at("rows"), .known = all.at("known")},
                        .bytes = file.at("bytes"),
                        .digest = file.at("digest"),
                        .header_bytes = file.at("header_bytes"),
                        .top = file.at("top")};
        json.at("job").get_to(summary.job);
        file.at("top_scores").get_to(summary.top_scores);
        for (const io::Json& input : json.at("inputs")) {
            const io::Json& read = input.at("counts");
            summary.inputs.emplace_back(
                input.at("path"),
                io::SourceCounts{read.at("proteins"), read.at("residues"), read.at("skipped_records")});
        }
        for (std::size_t i = 0; i < io::confidence_names.size(); ++i)
            all.at("confidence")
                .at(std::string(io::confidence_names[i]))
                .get_to(summary.counts.by_confidence[i]);
        for (std::size_t i = 0; i < placing_keys.size(); ++i)
            all.at("genome").at(placing_keys[i]).get_to(summary.counts.by_placing[i]);
        if (summary.shard.index < 1 || summary.shard.index > summary.shard.count ||
            summary.shard.count > most_shards)
            fail("{}: the summary is damaged: there is no such shard", path);
        return summary;
    } catch (const io::Json::exception& error) {
        fail("{}: the summary is damaged: {}", path, error.what());
    }
}

bool is_finished(const std::string& output, const Summary& planned) {
    const std::optional<Summary> found = try_reading(output);
    if (!found || found->job != planned.job || found->shard.index != planned.shard.index ||
        found->shard.count != planned.shard.count)
        return false;
    Tally tally;
    try {
        io::read_pieces(output, [&](std::string_view piece) { tally.add(piece); });
    } catch (const Error&) {
        return false;
    }
    return tally.matches(*found);
}

void check_against_siblings(const std::string& output, const Summary& planned) {
    if (planned.shard.count_is_stated)
        return;
    const auto same_job = [&](const std::string& path) {
        std::optional<Summary> found = try_reading(path);
        return found && found->job == planned.job && found->shard.count > 1 ? found : std::nullopt;
    };
    if (const auto own = same_job(output);
        own && own->shard.count == planned.shard.count && own->shard.index != planned.shard.index)
        fail<UsageError>("{}: already holds shard {} of this job; put {{shard}} into -o", output,
                         own->shard.index);

    // Resubmitting tasks 1 and 2 of ten looks like a whole array of two. A sibling's name differs only in
    // digits.
    const auto without_digits = [](std::string name) { return std::erase_if(name, io::is_digit), name; };
    const std::string name =
        without_digits(fs::path(output).filename().native() + std::string(Summary::ending));
    std::error_code ignored;
    for (const fs::directory_entry& entry :
         fs::directory_iterator(fs::absolute(output).parent_path(), ignored)) {
        const std::string& path = entry.path().native();
        if (without_digits(entry.path().filename()) != name || !path.ends_with(Summary::ending))
            continue;
        const auto sibling = same_job(path.substr(0, path.size() - Summary::ending.size()));
        if (sibling && sibling->shard.count != planned.shard.count)
            fail<UsageError>("this array has {0} tasks, but {1} shows that the job has {2} shards; state "
                             "that with --shard auto/{2}",
                             planned.shard.count, path, sibling->shard.count);
        if (sibling)
            return;
    }
}

} // namespace thiolscan
