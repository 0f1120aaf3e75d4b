// Which instruction set the kernels run on.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace thiolscan::kernels {

/// The instruction sets that are compiled in and that this processor has, best first. The kernels use the
/// first one. The last one is always "portable".
std::vector<std::string> instruction_sets();

/// Makes every kernel use `name`; false if it is not among `instruction_sets()`. No kernel may be running.
[[nodiscard]] bool use_instruction_set(std::string_view name);

} // namespace thiolscan::kernels
