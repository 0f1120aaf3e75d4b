#include "engine/shard/merge.hpp"
#include "engine/shard/partition.hpp"
#include "io/fasta/cutter.hpp"
#include "io/stream/encoder.hpp"
#include "tests/support/made_up.hpp"
#include "tests/support/sandbox.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace thiolscan::testing {
namespace {

using ::testing::HasSubstr;
using Environment = std::map<std::string, std::string>;

std::string shard_of(std::string_view text, const Environment& environment = {}) {
    Shard shard;
    const std::string error = error_of([&] {
        shard = Shard::parse(text, [&](const char* name) {
            return environment.contains(name) ? environment.at(name).c_str() : nullptr;
        });
    });
    return error == "no error" ? fmt::format("{}/{}", shard.index, shard.count) : error;
}

Environment slurm(const char* task, const char* first, const char* last, const char* count) {
    return {{"SLURM_ARRAY_TASK_ID", task},
            {"SLURM_ARRAY_TASK_MIN", first},
            {"SLURM_ARRAY_TASK_MAX", last},
            {"SLURM_ARRAY_TASK_COUNT", count}};
}

TEST(Shard, ComesFromTheSchedulerOnlyWhereThatTellsTheCount) {
    EXPECT_EQ(shard_of("auto", slurm("3", "1", "8", "8")), "3/8");
    EXPECT_EQ(shard_of("auto", slurm("3", "0", "7", "8")), "4/8");
    EXPECT_EQ(shard_of("auto/8", slurm("7", "3", "7", "2")), "7/8");
    EXPECT_THAT(shard_of("auto", slurm("7", "3", "7", "2")), HasSubstr("auto/N"));
    EXPECT_THAT(shard_of("auto", slurm("7", "1", "7", "2")), HasSubstr("auto/N"));
    EXPECT_EQ(shard_of("auto", {{"SGE_TASK_ID", "2"},
                                {"SGE_TASK_FIRST", "1"},
                                {"SGE_TASK_LAST", "5"},
                                {"SGE_TASK_STEPSIZE", "1"}}),
              "2/5");
    EXPECT_EQ(
        shard_of("auto", {{"SGE_TASK_ID", "undefined"}, {"LSB_JOBINDEX", "2"}, {"LSB_JOBINDEX_END", "6"}}),
        "2/6");
    EXPECT_THAT(shard_of("auto"), HasSubstr("not a task"));
    for (const char* text : {"0/4", "5/4", "1/0", "1", "1/2/3", "-1/4", "a/b", ""})
        EXPECT_THAT(shard_of(text), ::testing::AnyOf(HasSubstr("is not I/N"), HasSubstr("no shard"))) << text;
    EXPECT_EQ(array_list(std::array<std::size_t, 7>{1, 3, 4, 7, 8, 9, 11}), "1,3,4,7-9,11");
}

using Partition = Sandbox;

RC_GTEST_FIXTURE_PROP(Partition, ShardsTogetherReadEachRecordOnceAndWhole, (std::uint32_t seed)) {
    Random random = seeded(seed);
    std::vector<io::Source> files;
    std::string expected;
    for (std::size_t file = 0, count = 1 + random.below(3); file < count; ++file) {
        std::string text = fasta_of(awkward_proteins(random, random.below(6)));
        if (random.below(3) == 0)
            std::ranges::replace(text, 'u', '>'); // inside the headers
        expected += text;
        const auto codec = static_cast<io::Codec>(random.below(3));
        std::string stored;
        io::Buffer frame;
        for (std::size_t start = 0, size = 0; start < text.size(); start += size) {
            size = random.below(2) == 0 ? text.size() : random.below(40);
            compress(codec, std::string_view(text).substr(start, size), frame);
            stored += frame.view();
        }
        files.push_back(io::Source::whole(write(fmt::format("file{}", file), stored)));
    }
    std::string found;
    const std::size_t count = random.below(4) == 0 ? 300 : 1 + random.below(8);
    for (std::size_t index = 1; index <= count; ++index) {
        const std::vector<io::Source> stretches = stretches_of(files, {index, count});
        io::Cutter cutter(stretches, 1 + random.below(500));
        for (io::Chunk chunk; cutter.next(chunk); found += chunk.text.view())
            RC_ASSERT((chunk.text.size() == 0 || chunk.text.view().starts_with(">p")));
    }
    RC_ASSERT(found == expected);
}

} // namespace
} // namespace thiolscan::testing
