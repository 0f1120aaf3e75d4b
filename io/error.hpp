// The two kinds of failure, and the helpers that throw them. `main` catches both.
#pragma once

#include <fmt/core.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace thiolscan {

/// The job could not be done: exit status 1.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The request makes no sense: exit status 2.
struct UsageError : Error {
    using Error::Error;
};

template <class Kind = Error, class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
    throw Kind(fmt::format(format, std::forward<Args>(args)...));
}

/// Reports the system call that just failed.
[[noreturn]] inline void fail_on_file(std::string_view path, std::string_view action) {
    const std::error_code code(errno, std::generic_category());
    fail("{}: cannot {}: {}", path, action, code.message());
}

} // namespace thiolscan
