cmake_minimum_required(VERSION 4.4)
project(fermigraph VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Exact, fast ensembles of random networks")

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "fermigraph needs GCC 16, but ${CMAKE_CXX_COMPILER} is "
                      "${CMAKE_CXX_COMPILER_VERSION}; set CXX, and use a new build folder")
endif()

option(FERMIGRAPH_CUDA "Build the CUDA back end if the CUDA Toolkit is found" ON)
option(FERMIGRAPH_PYTHON_PACKAGE "Build the Python package, which needs nanobind" OFF)
option(FERMIGRAPH_TESTS "Build the tests and benchmarks" OFF)
option(FERMIGRAPH_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(FERMIGRAPH_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/settings.cmake)
include(cmake/cuda.cmake)

file(GLOB host_sources CONFIGURE_DEPENDS host/*/*.cpp)
list(FILTER host_sources EXCLUDE REGEX "/host/(cli|cuda|python)/[^/]*$")
file(GLOB cuda_sources CONFIGURE_DEPENDS kernels/cuda/*.cu host/cuda/*backend.cpp)
file(GLOB absent_cuda_sources CONFIGURE_DEPENDS host/cuda/*absent.cpp)
file(GLOB cli_sources CONFIGURE_DEPENDS host/cli/*.cpp)

# Everything but the GPU back end, which the tests also link with an emulated one.
add_library(fermigraph_host OBJECT ${host_sources})
target_link_libraries(fermigraph_host PUBLIC fermigraph_settings)
set_source_files_properties(host/report/layout.cpp PROPERTIES
  COMPILE_DEFINITIONS FERMIGRAPH_VERSION="${PROJECT_VERSION}")

add_library(fermigraph SHARED)
add_library(fermigraph::fermigraph ALIAS fermigraph)
target_link_libraries(fermigraph PRIVATE fermigraph_host fermigraph_settings)
# The headers keep to C++20, so that nvcc can read them.
target_compile_features(fermigraph PUBLIC cxx_std_20)
target_include_directories(fermigraph PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(fermigraph PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(FERMIGRAPH_HAS_CUDA)
  target_sources(fermigraph PRIVATE ${cuda_sources})
else()
  target_sources(fermigraph PRIVATE ${absent_cuda_sources})
endif()

add_executable(fermigraph_cli ${cli_sources})
target_link_libraries(fermigraph_cli PRIVATE fermigraph fermigraph_settings CLI11::CLI11)
set_target_properties(fermigraph_cli PROPERTIES OUTPUT_NAME fermigraph)
# GCC raises this wrongly inside CLI11 2.1.
set_source_files_properties(host/cli/command.cpp PROPERTIES COMPILE_OPTIONS -Wno-free-nonheap-object)
fermigraph_precompile(fermigraph_host fermigraph_cli)

include(cmake/install.cmake)
if(FERMIGRAPH_PYTHON_PACKAGE)
  include(cmake/python.cmake)
endif()

if(FERMIGRAPH_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
