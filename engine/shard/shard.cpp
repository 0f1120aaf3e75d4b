#include "engine/shard/shard.hpp"

#include "io/error.hpp"
#include "io/text.hpp"

#include <array>

namespace thiolscan {
namespace {

struct Scheduler {
    const char *task, *first, *last, *step, *count;
};

constexpr auto schedulers = std::to_array<Scheduler>({
    {"SLURM_ARRAY_TASK_ID", "SLURM_ARRAY_TASK_MIN", "SLURM_ARRAY_TASK_MAX", "SLURM_ARRAY_TASK_STEP",
     "SLURM_ARRAY_TASK_COUNT"},
    {"SGE_TASK_ID", "SGE_TASK_FIRST", "SGE_TASK_LAST", "SGE_TASK_STEPSIZE", nullptr},
    {"LSB_JOBINDEX", nullptr, "LSB_JOBINDEX_END", "LSB_JOBINDEX_STEP", nullptr},
});

Shard from_environment(std::optional<std::size_t> stated,
                       const std::function<const char*(const char*)>& variable) {
    const auto number = [&](const char* name) {
        const char* const value = name != nullptr ? variable(name) : nullptr;
        return value != nullptr ? io::parse_number<std::size_t>(value) : std::nullopt;
    };
    for (const Scheduler& scheduler : schedulers) {
        const auto task = number(scheduler.task);
        if (!task)
            continue;
        const auto first = scheduler.first != nullptr ? number(scheduler.first) : 1;
        const std::size_t index = first == 0U || (!first && task == 0U) ? *task + 1 : *task;
        if (stated)
            return {index, *stated};
        const auto last = number(scheduler.last);
        const std::size_t count = first && last ? *last + 1 - *first : 0;
        if (count == 0 || first > 1U || number(scheduler.step).value_or(1) != 1 ||
            number(scheduler.count).value_or(count) != count)
            fail<UsageError>("this array is not one whole range from 0 or 1, so it does not tell the number "
                             "of shards; state that, as in --shard auto/N");
        return {index, count, false};
    }
    fail<UsageError>("this is not a task of a Slurm, SGE or LSF job array; give --shard I/N");
}

} // namespace

Shard Shard::parse(std::string_view text, const std::function<const char*(const char*)>& variable) {
    const std::vector<std::string_view> parts = io::split(text, '/');
    const auto index = io::parse_number<std::size_t>(parts[0]);
    const auto count = parts.size() == 2 ? io::parse_number<std::size_t>(parts[1]) : std::nullopt;
    if (text != "auto" && !(count && (index || parts[0] == "auto")))
        fail<UsageError>("'{}' is not I/N, auto or auto/N", io::excerpt(text));
    const Shard shard = index ? Shard{*index, count.value_or(0)} : from_environment(count, variable);
    if (shard.index < 1 || shard.index > shard.count || shard.count > most_shards)
        fail<UsageError>("there is no shard {} of {}: I runs from 1 to N, and N up to {}", shard.index,
                         shard.count, most_shards);
    return shard;
}

std::string Shard::fill_in(std::string pattern) const {
    constexpr std::string_view placeholder = "{shard}";
    for (std::size_t at = 0; (at = pattern.find(placeholder, at)) != std::string::npos;)
        pattern.replace(at, placeholder.size(), std::to_string(index));
    return pattern;
}

} // namespace thiolscan
