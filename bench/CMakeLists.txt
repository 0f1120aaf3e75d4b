find_package(benchmark REQUIRED)
add_executable(thiolscan_bench stages.cpp)
target_link_libraries(thiolscan_bench PRIVATE thiolscan_engine thiolscan_oracle benchmark::benchmark)
add_executable(thiolscan_bench_library library.cpp)
target_link_libraries(thiolscan_bench_library PRIVATE thiolscan::thiolscan thiolscan_io benchmark::benchmark)

# Hyperscan, or Vectorscan on Arm.
find_library(hyperscan_LIBRARY hs)
if(hyperscan_LIBRARY)
    add_executable(thiolscan_bench_motifs motifs.cpp)
    target_link_libraries(thiolscan_bench_motifs PRIVATE thiolscan_engine benchmark::benchmark ${hyperscan_LIBRARY})
endif()
