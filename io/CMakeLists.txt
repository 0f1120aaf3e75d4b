file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
# For builds with clang, under which seqan3 does not compile: that file's object from a build with GCC.
if(THIOLSCAN_SEQAN_OBJECT)
    list(TRANSFORM sources REPLACE ".*/seqan_parser.cpp" ${THIOLSCAN_SEQAN_OBJECT})
endif()
set_source_files_properties(structure/mmcif.cpp PROPERTIES COMPILE_OPTIONS -std=c++17)
add_library(thiolscan_io STATIC ${sources})
target_include_directories(thiolscan_io SYSTEM PRIVATE ${gemmi_INCLUDE_DIR} ${seqan3_INCLUDE_DIR} ${sdsl_INCLUDE_DIR})
target_link_libraries(thiolscan_io PUBLIC fmt::fmt nlohmann_json::nlohmann_json TBB::tbb
    PRIVATE system::bz2 system::csv system::isal system::lzma system::xxhash system::zstd)

include(${PROJECT_SOURCE_DIR}/tools/cmake/vega.cmake)
bundle_vega(${CMAKE_CURRENT_BINARY_DIR}/vega.js)
embed(thiolscan_io vega_js ${CMAKE_CURRENT_BINARY_DIR}/vega.js)
foreach(file plots.js report.js report.css)
    string(MAKE_C_IDENTIFIER ${file} name)
    embed(thiolscan_io ${name} ${CMAKE_CURRENT_SOURCE_DIR}/report/${file})
endforeach()
