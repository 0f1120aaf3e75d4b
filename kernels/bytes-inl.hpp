// Operations on small integers that several kernels share. Highway includes this file once for each target.
#if defined(THIOLSCAN_BYTES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THIOLSCAN_BYTES_INL
#undef THIOLSCAN_BYTES_INL
#else
#define THIOLSCAN_BYTES_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace thiolscan::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Bit i is set where `compare(byte i, value)` holds, for 64 bytes.
template <class Compare>
HWY_INLINE std::uint64_t compare_bytes(const void* bytes, std::uint8_t value, Compare compare) {
    constexpr hn::CappedTag<std::uint8_t, 64> d;
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < 64; i += hn::MaxLanes(d)) {
        std::array<std::uint8_t, 8> stored{};
        const auto loaded = hn::LoadU(d, static_cast<const std::uint8_t*>(bytes) + i);
        hn::StoreMaskBits(d, compare(loaded, hn::Set(d, value)), stored.data());
        std::uint64_t part = 0;
        std::memcpy(&part, stored.data(), hn::MaxLanes(d) / 8);
        bits |= part << i;
    }
    return bits;
}

struct Equal {
    template <class V>
    HWY_INLINE auto operator()(V a, V b) const {
        return hn::Eq(a, b);
    }
};

struct Above {
    template <class V>
    HWY_INLINE auto operator()(V a, V b) const {
        return hn::Gt(a, b);
    }
};

HWY_INLINE std::uint64_t where(const char* bytes, char letter) {
    return compare_bytes(bytes, static_cast<std::uint8_t>(letter), Equal{});
}

/// Each 32 bits of the result hold the sum of the two products of their 16-bit halves.
template <class Shorts>
HWY_INLINE auto multiply_short_pairs(Shorts a, Shorts b) {
    constexpr hn::RepartitionToWide<hn::DFromV<Shorts>> ints;
    auto rest = hn::Zero(ints);
    const auto sums = hn::ReorderWidenMulAccumulate(ints, a, b, hn::Zero(ints), rest);
    return hn::RearrangeToOddPlusEven(sums, rest);
}

} // namespace thiolscan::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
