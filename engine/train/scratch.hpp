// Large blocks of memory that successive fits take turns with. Having the kernel clear a fresh one for each
// would cost an eighth of the training time. The program keeps as many as it once used at the same time.
#pragma once

#include <cstddef>
#include <span>

namespace thiolscan {

class Scratch {
public:
    /// The contents are whatever the last user left.
    explicit Scratch(std::size_t bytes);
    Scratch(Scratch&&) = delete;
    ~Scratch();

    [[nodiscard]] void* data() const { return block_.data(); }

private:
    std::span<std::byte> block_;
};

} // namespace thiolscan
