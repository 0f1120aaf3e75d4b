#include "tests/support/sandbox.hpp"

#include "io/error.hpp"
#include "io/text.hpp"

#include <gmock/gmock.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <fstream>

namespace thiolscan::testing {

namespace fs = std::filesystem;

void Sandbox::SetUp() {
    std::string pattern = fs::temp_directory_path() / "thiolscan-XXXXXX";
    ASSERT_NE(::mkdtemp(pattern.data()), nullptr);
    folder_ = fs::path(pattern) / "work";
    fs::create_directory(folder_);
}

void Sandbox::TearDown() {
    if (!folder_.empty())
        fs::remove_all(folder_.parent_path());
}

std::string Sandbox::write(const std::string& name, std::string_view bytes) {
    fs::create_directories((folder_ / name).parent_path());
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
}

std::string Sandbox::read(const std::string& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(path(name), std::ios::binary).rdbuf();
    return bytes.str();
}

Outcome Sandbox::run(const std::string& command) {
    std::string script = fmt::format(
        "cd '{}'; exec </dev/null >../out 2>../err; set -o pipefail\n"
        "export SOURCE='" SOURCE_DIR "' BUILD='" BUILD_DIR "'\n"
        "export PATH=$BUILD:$PATH SHARED=$SOURCE/../shared/data EXAMPLE=$SOURCE/data/example.fasta\n"
        "export TRAIN=$SOURCE/data/glutathione/train\n{}\nexit $?",
        folder_.native(), command);
    // A test runner may ignore signals, which its children would inherit.
    std::array<std::string, 4> words{"env", "--default-signal", "bash", "-c"};
    const std::array<char*, 6> arguments{words[0].data(), words[1].data(), words[2].data(),
                                         words[3].data(), script.data(),   nullptr};
    pid_t child = 0;
    int status = 0;
    if (::posix_spawnp(&child, "env", nullptr, nullptr, arguments.data(), environ) != 0 ||
        ::waitpid(child, &status, 0) < 0)
        fail("cannot run bash");
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read("../out"), read("../err")};
}

std::string Sandbox::ok(const std::string& command) {
    const Outcome outcome = run("set -e\n" + command);
    EXPECT_EQ(outcome.status, 0) << command << '\n' << outcome.out.substr(0, 2000) << outcome.err;
    return outcome.out;
}

void Sandbox::refused(const std::string& command, int status, std::initializer_list<std::string_view> parts) {
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, status) << command << '\n' << outcome.err;
    for (const std::string_view part : parts)
        EXPECT_THAT(outcome.err, ::testing::HasSubstr(std::string(part))) << command;
}

void SharedData::SetUp() {
    if (!fs::exists(shared_path("README.md")))
        GTEST_SKIP() << "the reference data is absent";
    Sandbox::SetUp();
}

std::string source_path(const std::string& relative) {
    return SOURCE_DIR "/" + relative;
}

std::string shared_path(const std::string& relative) {
    return source_path("../shared/data/" + relative);
}

std::string error_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

std::vector<std::vector<std::string>> cells_of(std::string_view text) {
    std::vector<std::vector<std::string>> rows;
    while (!text.empty()) {
        const std::vector<std::string_view> cells = io::split(io::take_line(text), '\t');
        rows.emplace_back(cells.begin(), cells.end());
    }
    return rows;
}

} // namespace thiolscan::testing
