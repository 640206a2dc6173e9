# A user's project, built against an installed copy.
cmake_minimum_required(VERSION 4.4)
project(example CXX)
find_package(fermigraph REQUIRED)
add_executable(example example.cpp)
target_link_libraries(example PRIVATE fermigraph::fermigraph)
