// Calls the version of a kernel that was compiled for the chosen instruction set.
//
// Highway compiles each kernel once for each target. Its own dispatch needs its shared library, which
// calibrates a timer whenever it is loaded and so would double the time to scan one protein.
#pragma once

#include <hwy/highway.h>

#include <array>
#include <cstddef>

namespace thiolscan::kernels {

inline constexpr std::size_t target_count = 5;

/// An index into AVX-512, AVX2, SSE4, NEON, portable.
std::size_t chosen_target();

} // namespace thiolscan::kernels

#define THIOLSCAN_DISPATCH(function)                                                                         \
    (std::array<decltype(&N_EMU128::function), target_count>{                                                \
        HWY_CHOOSE_AVX3(function), HWY_CHOOSE_AVX2(function), HWY_CHOOSE_SSE4(function),                     \
        HWY_CHOOSE_NEON(function), &N_EMU128::function}[chosen_target()])
