#include "kernels/simd.hpp"

#include "kernels/dispatch.hpp"

#include <algorithm>
#include <atomic>

namespace thiolscan::kernels {
namespace {

constexpr std::array<std::string_view, target_count> names{"avx512", "avx2", "sse4", "neon", "portable"};

/// The features are those that Highway enables for each target.
std::array<bool, target_count> usable() {
#if HWY_ARCH_X86
    __builtin_cpu_init();
    const bool sse4 =
        __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") && __builtin_cpu_supports("aes");
    const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                      __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
    return {avx512, avx2, sse4, false, true};
#else
    return {false, false, false, (HWY_TARGETS & HWY_NEON) != 0, true};
#endif
}

std::atomic<std::size_t>& choice() {
    static std::atomic<std::size_t> target = [] {
        const auto all = usable();
        return static_cast<std::size_t>(std::ranges::find(all, true) - all.begin());
    }();
    return target;
}

} // namespace

std::size_t chosen_target() {
    return choice().load(std::memory_order_relaxed);
}

std::vector<std::string> instruction_sets() {
    std::vector<std::string> available;
    for (std::size_t target = 0; target < target_count; ++target)
        if (usable()[target])
            available.emplace_back(names[target]);
    return available;
}

bool use_instruction_set(std::string_view name) {
    const auto target = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (target == target_count || !usable()[target])
        return false;
    choice() = target;
    return true;
}

} // namespace thiolscan::kernels
