// Running another program, without a shell.
#pragma once

#include "io/stream/leftovers.hpp"

#include <deque>
#include <string>
#include <vector>

namespace thiolscan::io {

/// A private folder that is removed with all it holds.
class TemporaryFolder {
public:
    /// A fatal signal removes it too, if it holds nothing but these files and the log of `run_program`.
    explicit TemporaryFolder(std::initializer_list<const char*> files);
    TemporaryFolder(TemporaryFolder&&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] const std::string& path() const { return path_; }

private:
    std::string path_;
    std::deque<Leftover> leftovers_;
};

/// The absolute path of a program that is on the PATH or named by a path; empty if there is none.
std::string find_program(const std::string& name);

/// Runs `arguments[0]`, an absolute path, in `folder`, where its messages go to the file `log`. Fails, with
/// the last of them, unless it exits with 0.
void run_program(std::vector<std::string> arguments, const std::string& folder);

} // namespace thiolscan::io
