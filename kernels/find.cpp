#include "kernels/find.hpp"

#include "kernels/residues.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/find.cpp"
#include <hwy/foreach_target.h>

#include "kernels/bytes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace thiolscan::kernels::HWY_NAMESPACE {

std::size_t find(std::string_view residues, char letter, std::size_t& cursor, std::span<std::size_t> found) {
    std::size_t count = 0;
    for (std::size_t at = cursor; at + reach <= residues.size(); at += 64) {
        for (std::uint64_t bits = where(residues.data() + at, letter); bits != 0; bits &= bits - 1) {
            const std::size_t offset = at + static_cast<std::size_t>(std::countr_zero(bits));
            if (count == found.size()) {
                cursor = offset;
                return count;
            }
            found[count++] = offset;
        }
    }
    cursor = residues.size();
    return count;
}

} // namespace thiolscan::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "kernels/dispatch.hpp"

namespace thiolscan::kernels {

std::size_t find_letter(std::string_view residues, char letter, std::size_t& cursor,
                        std::span<std::size_t> found) {
    return THIOLSCAN_DISPATCH(find)(residues, letter, cursor, found);
}

} // namespace thiolscan::kernels
#endif
