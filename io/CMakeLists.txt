file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(thiolscan_io STATIC ${sources})
target_include_directories(thiolscan_io SYSTEM PRIVATE ${seqan3_INCLUDE_DIR} ${sdsl_INCLUDE_DIR})
target_link_libraries(thiolscan_io PUBLIC fmt::fmt
    PRIVATE TBB::tbb system::bz2 system::csv system::isal system::lzma system::xxhash system::zstd)
