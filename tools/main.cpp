#include "io/stream/leftovers.hpp"
#include "tools/command.hpp"
#include "tools/console.hpp"

int main(int argc, char** argv) {
    using namespace thiolscan;
    io::install_signal_handlers();
    try {
        tools::run_command_line(tools::root_command(), argc, argv);
        return 0;
    } catch (const UsageError& error) {
        tools::tell(error.what());
        return 2;
    } catch (const std::bad_alloc&) {
        tools::tell("out of memory");
    } catch (const std::exception& error) {
        tools::tell(error.what());
    }
    return 1;
}
