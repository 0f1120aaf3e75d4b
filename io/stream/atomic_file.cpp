#include "io/stream/atomic_file.hpp"

#include "io/error.hpp"
#include "io/text.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <filesystem>
#include <random>

namespace thiolscan::io {
namespace {

namespace fs = std::filesystem;

struct Destination {
    fs::path path;
    std::optional<int> inherited; ///< /dev/stdout and its like are the descriptor, not the file behind it
};

Destination resolve(const std::string& name) {
    if (name == "-")
        return {.inherited = STDOUT_FILENO};
    fs::path path = name;
    std::error_code ignored;
    for (int links = 0; links < 40 && fs::is_symlink(path, ignored); ++links) {
        if (fs::equivalent(path.parent_path(), "/proc/self/fd", ignored))
            return {.inherited = parse_number<int>(path.filename().native())};
        path = path.parent_path() / fs::read_symlink(path);
    }
    return {.path = path};
}

std::optional<std::pair<dev_t, ino_t>> identity(const std::string& path, int standard_stream) {
    struct stat status{};
    if ((path == "-" ? ::fstat(standard_stream, &status) : ::stat(path.c_str(), &status)) != 0 ||
        !S_ISREG(status.st_mode))
        return {};
    return std::pair{status.st_dev, status.st_ino};
}

} // namespace

AtomicFile::AtomicFile(const std::string& path) : name_(path == "-" ? "standard output" : path) {
    const Destination destination = resolve(path);
    struct stat old{};
    const bool exists = ::stat(destination.path.c_str(), &old) == 0;
    if (destination.inherited) {
        file_ = Descriptor(::fcntl(*destination.inherited, F_DUPFD_CLOEXEC, 0));
    } else if (exists ? !S_ISREG(old.st_mode) : errno != ENOENT || !destination.path.has_filename()) {
        file_ = Descriptor(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    } else if (!exists || ::access(path.c_str(), W_OK) == 0) {
        target_ = destination.path;
        const std::string hidden = fmt::format(".{:.100}.{:08x}.partial",
                                               destination.path.filename().native(), std::random_device{}());
        temporary_.emplace(destination.path.parent_path() / hidden);
        file_ = Descriptor(
            ::open(temporary_->path(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666));
        if (file_.get() >= 0 && exists)
            ::fchmod(file_.get(), old.st_mode & 0777);
    }
    if (file_.get() < 0)
        fail_on_file(name_, "write");
}

AtomicFile::~AtomicFile() {
    if (temporary_)
        ::unlink(temporary_->path());
}

void AtomicFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(file_.get(), bytes.data(), bytes.size());
        if (count >= 0)
            bytes.remove_prefix(static_cast<std::size_t>(count));
        else if (errno != EINTR)
            fail_on_file(name_, "write");
    }
}

void AtomicFile::close() {
    // A network file system may report a full disk only now.
    if (file_.get() >= 0 && ::close(file_.release()) != 0)
        fail_on_file(name_, "write");
}

void AtomicFile::commit() {
    close();
    if (!temporary_)
        return;
    if (::rename(temporary_->path(), target_.c_str()) != 0)
        fail_on_file(name_, "write");
    temporary_.reset();
}

void refuse_overwriting(const std::string& output, std::span<const std::string> inputs) {
    const auto written = identity(output, STDOUT_FILENO);
    for (const std::string& input : inputs)
        if (written && written == identity(input, STDIN_FILENO))
            fail<UsageError>("{}: the output is also an input; choose another name",
                             output == "-" ? input : output);
}

} // namespace thiolscan::io
