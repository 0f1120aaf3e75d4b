file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(thiolscan_kernels STATIC ${sources})
target_include_directories(thiolscan_kernels SYSTEM PRIVATE ${hwy_INCLUDE_DIR})
# The portable target is Highway's emulation of 128-bit vectors. The kernels need vectors whose
# size is known when compiling, which rules out SVE and RVV; Arm machines use NEON.
target_compile_definitions(thiolscan_kernels PRIVATE HWY_BROKEN_EMU128=0 HWY_COMPILE_ALL_ATTAINABLE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
# Highway marks its NEON target with this extension, which must then hold for std::array's code too.
# The kernels use none of its instructions.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    target_compile_options(thiolscan_kernels PRIVATE -march=armv8-a+crypto)
endif()
