#include "io/stream/output.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace thiolscan::io {
namespace {

constexpr std::size_t block_size = 256 << 10;
constexpr std::size_t most_blocks = 32;

} // namespace

Output::Output(const std::string& path) : file_(path), codec_(codec_for(path)) {}

void Output::write(std::string_view text) {
    if (codec_ == Codec::none)
        return file_.write(text);
    const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
    const std::size_t round = std::min(4 * threads, most_blocks) * block_size;
    while (!text.empty()) {
        const std::string_view piece = text.substr(0, round - std::min(round, pending_.size()));
        pending_.add(piece);
        text.remove_prefix(piece.size());
        if (pending_.size() >= round)
            flush();
    }
}

void Output::flush() {
    blocks_.resize(std::max<std::size_t>(1, (pending_.size() + block_size - 1) / block_size));
    // Isolated, so that this thread does not take up other work while everyone waits for it to write.
    tbb::this_task_arena::isolate([&] {
        tbb::task_group_context uncancelled(tbb::task_group_context::isolated);
        tbb::parallel_for(
            std::size_t{0}, blocks_.size(),
            [&](std::size_t i) {
                compress(codec_, pending_.view().substr(i * block_size, block_size), blocks_[i]);
            },
            uncancelled);
    });
    for (const Buffer& block : blocks_)
        file_.write(block.view());
    pending_.clear();
    started_ = true;
}

void Output::close() {
    if (codec_ != Codec::none && (pending_.size() > 0 || !started_))
        flush();
    file_.close();
}

void Output::commit() {
    close();
    file_.commit();
}

void write_file(const std::string& path, std::string_view text) {
    Output output(path);
    output.write(text);
    output.commit();
}

} // namespace thiolscan::io
