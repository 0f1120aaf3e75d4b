#include "engine/model/built_in.hpp"
#include "engine/model/scorer.hpp"
#include "engine/scan/scan.hpp"
#include "engine/threads.hpp"
#include "tests/support/made_up.hpp"
#include "tests/support/sandbox.hpp"

namespace thiolscan::testing {
namespace {

class Graph : public Sandbox {
protected:
    std::string scanned(const std::string& file, std::size_t threads, std::size_t chunk_size) {
        std::string text;
        with_threads(threads, [&] {
            scan({{{file}}, {.assume_protein = true, .chunk_size = chunk_size}}, {&model_, 1}, {},
                 [&](std::string_view rows) {
                     largest_write_ = std::max(largest_write_, rows.size());
                     text += rows;
                 });
        });
        return text;
    }

    Model model_ = load_model("glutathione");
    Random random_ = seeded(1);
    std::size_t largest_write_ = 0;
};

TEST_F(Graph, WritesARowForEachCysteineInOrder) {
    const io::Proteins proteins = awkward_proteins(random_, 200);
    const auto rows = cells_of(scanned(write("in", fasta_of(proteins)), 2, 1000));
    const std::vector<double> scores = Scorer(model_.predictor).score(cysteines_of(proteins));
    std::size_t row = 0;
    for (std::size_t protein = 0; protein < proteins.size(); ++protein) {
        const std::string padded = fmt::format("-------{}-------", proteins.sequence(protein));
        for (std::size_t at = padded.find('C'); at != std::string::npos; at = padded.find('C', at + 1)) {
            const std::vector<std::string>& cells = rows.at(++row);
            EXPECT_EQ(std::tie(cells[0], cells[1], cells[2]),
                      std::tuple(proteins.id(protein), std::to_string(at - 6), padded.substr(at - 7, 15)));
            EXPECT_NEAR(std::stod(cells[3]), scores[row - 1], 5.1e-5);
        }
    }
    EXPECT_EQ(rows.size(), row + 1);
}

TEST_F(Graph, AThousandRunsWithTinyChunksGiveTheSameBytes) {
    const std::string file = write("in", fasta_of(awkward_proteins(random_, 40)));
    const std::string expected = scanned(file, 1, 1 << 20);
    for (int run = 0; run < 1000; ++run)
        ASSERT_EQ(scanned(file, 1 + random_.below(9), 1 + random_.below(200)), expected) << run;
}

TEST_F(Graph, AHugeProteinIsWrittenInPortions) {
    const auto rows =
        cells_of(scanned(write("in", ">a\n" + std::string(200'000, 'C') + "\n>b\nC\n"), 2, 1 << 18));
    ASSERT_EQ(rows.size(), 200'002U);
    for (std::size_t row = 1; row <= 200'000; ++row)
        ASSERT_EQ(rows[row][1], std::to_string(row));
    EXPECT_LT(largest_write_, Batch::portion * 11 / 10);
}

using Threads = Sandbox;

TEST_F(Threads, TheTightestCgroupQuotaCounts) {
    write("job/cpu.max", "250000 100000\n");
    write("job/step/cpu.max", "max 100000\n");
    write("cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
    write("cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    write("cpu/cpu.cfs_quota_us", "-1\n");
    write("cpu/cpu.cfs_period_us", "100000\n");
    EXPECT_EQ(cgroup_quota("0::/job/step\n", path("")), 3U);
    EXPECT_EQ(cgroup_quota("5:memory:/job\n4:cpu,cpuacct:/docker/hidden\n", path("")), 1U);
    EXPECT_EQ(cgroup_quota("4:cpu:/\n0::/\n", path("")), std::nullopt);
}

TEST_F(Threads, SlurmLimitsTheDefault) {
    ::setenv("SLURM_CPUS_PER_TASK", "1", 1);
    EXPECT_EQ(default_threads(), 1U);
    ::setenv("SLURM_CPUS_PER_TASK", "100000", 1);
    EXPECT_LT(default_threads(), 100'000U);
    ::unsetenv("SLURM_CPUS_PER_TASK");
}

} // namespace
} // namespace thiolscan::testing
