// A vector that starts at a cache line, so that no load of a whole register spans two.
#pragma once

#include <boost/align/aligned_allocator.hpp>

#include <vector>

namespace thiolscan::kernels {

template <class T>
using Aligned = std::vector<T, boost::alignment::aligned_allocator<T, 64>>;

} // namespace thiolscan::kernels
