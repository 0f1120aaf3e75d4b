// Running another program, without a shell.
#pragma once

#include <string>
#include <vector>

namespace thiolscan::io {

/// A private folder that is removed with all it holds.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(TemporaryFolder&&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] const std::string& path() const { return path_; }

private:
    std::string path_;
};

/// The absolute path of a program that is on the PATH or named by a path; empty if there is none.
std::string find_program(const std::string& name);

/// Runs `arguments[0]`, an absolute path, in `folder`, where its messages go to the file `log`. Fails, with
/// the last of them, unless it exits with 0.
void run_program(std::vector<std::string> arguments, const std::string& folder);

} // namespace thiolscan::io
