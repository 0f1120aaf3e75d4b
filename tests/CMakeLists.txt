find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_library(thiolscan_test_support STATIC support/sandbox.cpp support/made_up.cpp support/browser.cpp)
target_link_libraries(thiolscan_test_support PUBLIC thiolscan_engine thiolscan_oracle
    GTest::gmock GTest::gtest_main rapidcheck)
target_compile_definitions(thiolscan_test_support PRIVATE
    SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")

# Suites whose names start with Slow train on the whole glutathione set or start other programs.
function(add_tests name)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE thiolscan_test_support)
    # The time goes into the code under test, so the tests themselves are quick to compile instead.
    target_compile_options(${name} PRIVATE -O0)
    add_dependencies(${name} thiolscan)
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 TIMEOUT 1200)
endfunction()

add_tests(library_tests kernels/*.cpp io/*.cpp engine/*.cpp)
add_tests(command_tests tools/*.cpp)
target_link_libraries(command_tests PRIVATE thiolscan::thiolscan)

add_executable(consumer consumer/main.cpp)
target_link_libraries(consumer PRIVATE thiolscan::thiolscan)

# Only clang can link the harnesses (see fuzz/run), but every build compiles them.
add_library(fuzz_harnesses OBJECT fuzz/parsers.cpp)
target_link_libraries(fuzz_harnesses PUBLIC thiolscan_engine)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    add_executable(fuzz)
    target_link_libraries(fuzz PRIVATE fuzz_harnesses -fsanitize=fuzzer)
endif()
