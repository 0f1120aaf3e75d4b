// Temporary files and folders that a fatal signal must not leave behind.
#pragma once

#include <string>

namespace thiolscan::io {

/// While it lives, the signal handlers remove the path. A folder goes only if the files in it are `Leftover`s
/// too.
class Leftover {
public:
    explicit Leftover(std::string path);
    Leftover(Leftover&&) = delete;
    ~Leftover();

    [[nodiscard]] const char* path() const { return path_.c_str(); }

private:
    std::string path_;
};

/// Has the signals that end a program remove the leftovers first, and a closed pipe end it quietly.
void install_signal_handlers();

} // namespace thiolscan::io
