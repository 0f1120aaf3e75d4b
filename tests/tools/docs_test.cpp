// Runs the commands of the manual: each page's blocks marked `sh`, in order, in a folder that has `data/`.
#include "io/stream/text_file.hpp"
#include "io/text.hpp"
#include "tests/support/sandbox.hpp"

namespace thiolscan::testing {
namespace {

class SlowManual : public Sandbox, public ::testing::WithParamInterface<std::string> {};

TEST_P(SlowManual, CommandsRun) {
    const std::string page = io::read_file(source_path("docs/" + GetParam() + ".md"));
    std::string script;
    bool inside = false;
    for (const std::string_view line : io::split(page, '\n')) {
        if (line.starts_with("```"))
            inside = line == "```sh";
        else if (inside)
            script += std::string(line) + '\n';
    }
    ASSERT_NE(script, "");
    ok("ln -s $SOURCE/data data\n" + script);
}

INSTANTIATE_TEST_SUITE_P(SlowPages, SlowManual,
                         ::testing::Values("scanning", "models", "training", "audit", "clusters", "motifs"),
                         [](const auto& test) { return test.param; });

} // namespace
} // namespace thiolscan::testing
