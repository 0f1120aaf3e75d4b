file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(thiolscan ${sources})
target_link_libraries(thiolscan PRIVATE thiolscan_engine CLI11::CLI11)
