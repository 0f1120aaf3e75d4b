// A temporary folder in which a test keeps files and runs shell commands.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <string>

namespace thiolscan::testing {

struct Outcome {
    int status; ///< 128 plus the signal, if one ended the command
    std::string out, err;
};

class Sandbox : public ::testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    [[nodiscard]] std::string path(const std::string& name) const { return folder_ / name; }
    /// Returns the path.
    std::string write(const std::string& name, std::string_view bytes);
    [[nodiscard]] std::string read(const std::string& name) const;

    /// Runs bash with `pipefail`. `thiolscan` is on the PATH; `$SOURCE`, `$BUILD`, `$SHARED`, `$EXAMPLE` and
    /// `$TRAIN` (the glutathione set's path without its ending) are set.
    Outcome run(const std::string& command);
    /// The output of a command that must succeed.
    std::string ok(const std::string& command);
    /// Expects the exit status, and a message with all of `parts`.
    void refused(const std::string& command, int status, std::initializer_list<std::string_view> parts);

private:
    std::filesystem::path folder_;
};

/// For tests on the reference data in `../shared/data`. They are skipped where it is absent.
class SharedData : public Sandbox {
protected:
    void SetUp() override;
};

std::string source_path(const std::string& relative);
std::string shared_path(const std::string& relative);

/// The message of the `Error` that `action` throws.
std::string error_of(const std::function<void()>& action);

/// Lines, cut at tabs.
std::vector<std::vector<std::string>> cells_of(std::string_view text);

} // namespace thiolscan::testing
