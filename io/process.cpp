#include "io/process.hpp"

#include "io/stream/text_file.hpp"
#include "io/text.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <filesystem>

namespace thiolscan::io {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder(std::initializer_list<const char*> files)
    : path_(fs::absolute(fs::temp_directory_path()) / "thiolscan-XXXXXX") {
    if (::mkdtemp(path_.data()) == nullptr)
        fail_on_file(path_, "make a temporary folder");
    leftovers_.emplace_back(path_);
    leftovers_.emplace_back(path_ + "/log");
    for (const char* file : files)
        leftovers_.emplace_back(path_ + '/' + file);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

std::string find_program(const std::string& name) {
    const char* const search = name.find('/') == std::string::npos ? std::getenv("PATH") : nullptr;
    for (const std::string_view folder : split(search != nullptr ? search : "", ':')) {
        const fs::path path = fs::path(folder) / name;
        if (std::error_code ignored;
            path.has_parent_path() && fs::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0)
            return fs::absolute(path);
    }
    return {};
}

void run_program(std::vector<std::string> arguments, const std::string& folder) {
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(),
                           [](std::string& argument) { return argument.data(); });
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    ::posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "log", O_WRONLY | O_CREAT, 0600);
    ::posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    const int error =
        ::posix_spawn(&child, arguments.at(0).c_str(), &actions, nullptr, pointers.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    errno = error;
    int status = 0;
    if (error != 0 || TEMP_FAILURE_RETRY(::waitpid(child, &status, 0)) < 0)
        fail_on_file(arguments[0], "run");
    if (!WIFEXITED(status) || WEXITSTATUS(status) != 0) {
        const std::string log(trim(read_file(folder + "/log")));
        fail("{} failed: {}", arguments[0], log.substr(log.rfind('\n') + 1));
    }
}

} // namespace thiolscan::io
