// A file that appears under its name whole or not at all.
#pragma once

#include "io/stream/descriptor.hpp"
#include "io/stream/leftovers.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace thiolscan::io {

/// Writes a hidden file beside the target and renames it on `commit`. Standard output (`-`), pipes and
/// devices are written directly.
class AtomicFile {
public:
    explicit AtomicFile(const std::string& path);
    AtomicFile(AtomicFile&&) = delete;
    ~AtomicFile();

    void write(std::string_view bytes);
    /// Reports any write error that is still to come. `commit` does this if it has not been done.
    void close();
    void commit();

    /// False for a pipe, a device or an inherited descriptor.
    [[nodiscard]] bool is_regular() const { return !target_.empty(); }

private:
    std::string name_;
    std::string target_;
    std::optional<Leftover> temporary_;
    Descriptor file_;
};

/// Throws a `UsageError` if writing `output` would change one of `inputs`.
void refuse_overwriting(const std::string& output, std::span<const std::string> inputs);

} // namespace thiolscan::io
