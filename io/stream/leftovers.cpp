#include "io/stream/leftovers.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>

namespace thiolscan::io {
namespace {

// There is room for the most parts that `split` writes.
std::array<std::atomic<const char*>, 10'240> leftovers;

void replace(const char* old_path, const char* new_path) {
    for (auto& slot : leftovers)
        if (const char* expected = old_path; slot.compare_exchange_strong(expected, new_path))
            return;
}

extern "C" void remove_leftovers_and_die(int signal) {
    for (const auto remove : {::unlink, ::rmdir})
        for (auto& slot : leftovers)
            if (const char* path = slot.load())
                remove(path);
    (void)std::signal(signal, SIG_DFL);
    (void)std::raise(signal);
}

} // namespace

Leftover::Leftover(std::string path) : path_(std::move(path)) {
    replace(nullptr, path_.c_str());
}

Leftover::~Leftover() {
    replace(path_.c_str(), nullptr);
}

void install_signal_handlers() {
    // A signal that the parent ignores, as nohup does, stays ignored.
    for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGUSR1, SIGUSR2, SIGALRM})
        if (std::signal(signal, remove_leftovers_and_die) == SIG_IGN)
            (void)std::signal(signal, SIG_IGN);
    (void)std::signal(SIGPIPE, remove_leftovers_and_die);
    (void)std::signal(SIGXFSZ, SIG_IGN); // the write then fails, with a message
}

} // namespace thiolscan::io
