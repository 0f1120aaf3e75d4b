// Training with libsvm, on kernel values that our own kernels compute.
#pragma once

#include "kernels/machine.hpp"

#include <cstdint>

namespace thiolscan {

/// libsvm is given at most this many sites at a time, since its time and memory grow with their square.
inline constexpr std::size_t largest_problem = 10'000;

/// Bytes that `train_svm` needs for this many rows.
std::size_t svm_memory(std::size_t rows);

/// One C-SVM with balanced class weights for each cost. With more than `largest` rows, it is the average of
/// several, which share out the rows of the larger class and, if need be, of the smaller.
std::vector<kernels::Machine> train_svm(const kernels::Rows& rows, const std::vector<bool>& labels,
                                        const kernels::Kernel& kernel, std::span<const double> costs,
                                        std::uint64_t seed, std::size_t largest = largest_problem);

} // namespace thiolscan
