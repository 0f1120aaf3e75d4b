#include "engine/train/scratch.hpp"

#include <sys/mman.h>
#include <tbb/concurrent_queue.h>

namespace thiolscan {
namespace {

tbb::concurrent_queue<std::span<std::byte>>& idle_blocks() {
    static tbb::concurrent_queue<std::span<std::byte>> blocks;
    return blocks;
}

} // namespace

Scratch::Scratch(std::size_t bytes) {
    if (idle_blocks().try_pop(block_) && block_.size() >= bytes)
        return;
    if (!block_.empty())
        ::munmap(block_.data(), block_.size());
    // Folds differ a little in size. Pages that are never touched cost nothing.
    const std::size_t size = bytes + bytes / 8;
    void* const memory = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        throw std::bad_alloc();
    ::madvise(memory, size, MADV_HUGEPAGE);
    block_ = {static_cast<std::byte*>(memory), size};
}

Scratch::~Scratch() {
    idle_blocks().push(block_);
}

} // namespace thiolscan
