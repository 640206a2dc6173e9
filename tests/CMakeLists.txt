# The tests in device/ are the suite "device", which runs on a GPU and on the emulated one.
file(GLOB shared_sources CONFIGURE_DEPENDS support/*.cpp device/*.cpp)
add_library(test_support OBJECT ${shared_sources})
target_link_libraries(test_support PUBLIC fermigraph_settings doctest::doctest)
target_compile_definitions(test_support PUBLIC
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS FERMIGRAPH_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/data")

# Each NAME_test.cpp holds the suite NAME.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM sources REPLACE _test.cpp "" OUTPUT_VARIABLE suites)
add_executable(fermigraph_tests ${sources})
target_link_libraries(fermigraph_tests PRIVATE test_support fermigraph)
fermigraph_precompile(test_support fermigraph_tests)
foreach(suite IN LISTS suites ITEMS device)
  add_test(NAME ${suite} COMMAND fermigraph_tests --test-suite=${suite})
  set_tests_properties(${suite} PROPERTIES
    SKIP_RETURN_CODE 77 FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()

# The GPU back end, built for Thrust's host system. It needs the toolkit's headers, but no GPU.
find_package(CUDAToolkit 12 QUIET)
if(CUDAToolkit_FOUND AND (FERMIGRAPH_HAS_CUDA OR FERMIGRAPH_SANITIZE))
  list(FILTER cuda_sources EXCLUDE REGEX "(launches|runtime)\\.cu$")
  set_source_files_properties(${cuda_sources} PROPERTIES LANGUAGE CXX)
  file(GLOB emulation CONFIGURE_DEPENDS emulated_gpu/*.cpp)
  add_executable(fermigraph_emulated_tests ${cuda_sources} ${emulation})
  list(TRANSFORM CUDAToolkit_INCLUDE_DIRS APPEND /cccl OUTPUT_VARIABLE cccl_directories)
  target_include_directories(fermigraph_emulated_tests SYSTEM PRIVATE
    ${cccl_directories} ${CUDAToolkit_INCLUDE_DIRS})
  target_compile_definitions(fermigraph_emulated_tests PRIVATE
    THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP)
  target_link_libraries(fermigraph_emulated_tests PRIVATE test_support fermigraph_host)
  add_test(NAME device_emulated COMMAND fermigraph_emulated_tests --test-case-exclude=large*)
endif()

find_program(FERMIGRAPH_PYTHON python3 REQUIRED)
add_test(NAME command COMMAND ${FERMIGRAPH_PYTHON} -B -m pytest -q -p no:cacheprovider
                              ${CMAKE_CURRENT_SOURCE_DIR}/command)
set_tests_properties(command PROPERTIES ENVIRONMENT FERMIGRAPH=$<TARGET_FILE:fermigraph_cli>)

if(FERMIGRAPH_PYTHON_PACKAGE)
  add_test(NAME python COMMAND ${FERMIGRAPH_PYTHON} -m pytest -q -p no:cacheprovider
                               ${CMAKE_CURRENT_SOURCE_DIR}/python)
  set_property(TEST python PROPERTY ENVIRONMENT FERMIGRAPH=$<TARGET_FILE:fermigraph_cli>
    PYTHONPATH=${PROJECT_BINARY_DIR}/python:${CMAKE_CURRENT_SOURCE_DIR}/command)
endif()

if(NOT FERMIGRAPH_SANITIZE)
  add_test(NAME package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/run ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
  add_test(NAME bench COMMAND fermigraph_cli bench)
endif()
