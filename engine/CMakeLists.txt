file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /engine/api/)
add_library(thiolscan_engine STATIC ${sources})
target_link_libraries(thiolscan_engine PUBLIC thiolscan_kernels thiolscan_io
    PRIVATE TBB::tbb Eigen3::Eigen system::freesasa system::svm ${CMAKE_DL_LIBS})
target_include_directories(thiolscan_engine SYSTEM PRIVATE ${boost_INCLUDE_DIR} ${gemmi_INCLUDE_DIR} ${xgboost_INCLUDE_DIR})
# Eigen would otherwise block its sums by this processor's cache sizes, and models would differ
# between machines.
target_compile_definitions(thiolscan_engine PRIVATE EIGEN_NO_CPUID EIGEN_DONT_PARALLELIZE)

file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/models/*.model)
foreach(model IN LISTS models)
    cmake_path(GET model FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} name)
    embed(thiolscan_engine ${name} ${model})
endforeach()

# The public interface is a shared library, so that its users need none of our dependencies' headers.
add_library(thiolscan_library SHARED api/scanner.cpp)
add_library(thiolscan::thiolscan ALIAS thiolscan_library)
target_sources(thiolscan_library PUBLIC FILE_SET HEADERS BASE_DIRS api FILES api/thiolscan.hpp)
target_link_libraries(thiolscan_library PRIVATE thiolscan_engine)
target_compile_features(thiolscan_library INTERFACE cxx_std_17)
set_target_properties(thiolscan_library PROPERTIES OUTPUT_NAME thiolscan EXPORT_NAME thiolscan
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# oneTBB's flow graph casts each of its tasks after destroying it, which this one check reports.
if(THIOLSCAN_SANITIZE)
    set_source_files_properties(scan/graph.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=vptr)
endif()
