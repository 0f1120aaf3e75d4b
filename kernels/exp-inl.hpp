// Exponentials of vectors. Highway includes this file once for each target.
#if defined(THIOLSCAN_EXP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THIOLSCAN_EXP_INL
#undef THIOLSCAN_EXP_INL
#else
#define THIOLSCAN_EXP_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>
#include <limits>
#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace thiolscan::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// 2^f for |f| <= 1/2, highest power first.
template <class Real>
constexpr auto power_terms() {
    if constexpr (sizeof(Real) == sizeof(float)) {
        return std::array{1.3276472e-3F, 9.6755410e-3F, 5.5507133e-2F, 0.24022120F, 0.69314697F, 1.0000001F};
    } else {
        std::array<double, 11> taylor{};
        taylor.back() = 1;
        for (std::size_t power = 1; power < taylor.size(); ++power)
            taylor[taylor.size() - 1 - power] =
                taylor[taylor.size() - power] * std::numbers::ln2 / static_cast<double>(power);
        return taylor;
    }
}

/// 2^(x * unit), where that is a normal number. The relative error is below 3e-7 in single precision and
/// 1e-12 in double. Each step waits for the one before, so several registers go through it side by side.
template <class Vector, std::size_t Count>
HWY_INLINE std::array<Vector, Count> powers_of_two(std::array<Vector, Count> x, Vector unit) {
    constexpr hn::DFromV<Vector> reals;
    constexpr hn::RebindToSigned<decltype(reals)> integers;
    using Real = hn::TFromV<Vector>;
    constexpr int mantissa = std::numeric_limits<Real>::digits - 1;
    constexpr auto terms = power_terms<Real>();

    // Adding 1.5 * 2^mantissa rounds to an integer and leaves it in the low bits.
    const auto rounder = hn::Set(reals, static_cast<Real>(std::uint64_t{3} << (mantissa - 1)));
    std::array<Vector, Count> rounded;
    std::array<Vector, Count> power;
    for (std::size_t i = 0; i < Count; ++i)
        rounded[i] = hn::MulAdd(x[i], unit, rounder);
    for (std::size_t i = 0; i < Count; ++i) {
        x[i] = hn::MulSub(x[i], unit, hn::Sub(rounded[i], rounder));
        power[i] = hn::Set(reals, terms[0]);
    }
    for (std::size_t term = 1; term < terms.size(); ++term)
        for (std::size_t i = 0; i < Count; ++i)
            power[i] = hn::MulAdd(power[i], x[i], hn::Set(reals, terms[term]));
    for (std::size_t i = 0; i < Count; ++i)
        power[i] = hn::BitCast(reals, hn::Add(hn::BitCast(integers, power[i]),
                                              hn::ShiftLeft<mantissa>(hn::BitCast(integers, rounded[i]))));
    return power;
}

} // namespace thiolscan::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
