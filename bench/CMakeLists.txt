find_package(benchmark REQUIRED)
add_executable(thiolscan_bench stages.cpp)
target_link_libraries(thiolscan_bench PRIVATE thiolscan_engine thiolscan_oracle benchmark::benchmark)
