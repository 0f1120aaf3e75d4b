# A project of its own that uses the installed library, as docs/library.md shows.
cmake_minimum_required(VERSION 3.16)
project(consumer CXX)
find_package(thiolscan REQUIRED)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE thiolscan::thiolscan)
