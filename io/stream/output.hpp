// A result file, compressed if its name ends in `.gz` or `.zst`.
#pragma once

#include "io/stream/atomic_file.hpp"
#include "io/stream/encoder.hpp"

#include <vector>

namespace thiolscan::io {

/// Compresses blocks of a fixed size in parallel, so the bytes do not depend on the number of threads or on
/// how the text was handed in. Nothing appears under the name before `commit`.
class Output {
public:
    explicit Output(const std::string& path);

    void write(std::string_view text);
    /// Writes all that is left, so that `commit` has only to give the file its name.
    void close();
    void commit();

    [[nodiscard]] bool is_regular() const { return file_.is_regular(); }

private:
    void flush();

    AtomicFile file_;
    Codec codec_;
    Buffer pending_;
    std::vector<Buffer> blocks_;
    bool started_ = false;
};

void write_file(const std::string& path, std::string_view text);

} // namespace thiolscan::io
