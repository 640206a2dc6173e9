# The Python package. It is laid out in python/ of the build directory, for the tests, and is the
# install component "python", of which scikit-build-core makes the wheel.
if(FERMIGRAPH_PYTHON)
  set(Python_EXECUTABLE ${FERMIGRAPH_PYTHON})
endif()
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir COMMAND_ERROR_IS_FATAL ANY
                OUTPUT_VARIABLE nanobind_DIR OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

set(package_source ${PROJECT_SOURCE_DIR}/host/python)
set(package_build ${PROJECT_BINARY_DIR}/python)
file(GLOB binding_sources CONFIGURE_DEPENDS ${package_source}/*.cpp)
nanobind_add_module(fermigraph_python NB_SUPPRESS_WARNINGS NB_DOMAIN fermigraph ${binding_sources})
# nanobind would share our robin-map, which may be older than it needs.
target_include_directories(nanobind-static BEFORE PRIVATE ${nanobind_DIR}/../ext/robin_map/include)
set_target_properties(nanobind-static PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(fermigraph_python PRIVATE fermigraph fermigraph_settings)
set_target_properties(fermigraph_python PROPERTIES OUTPUT_NAME _core UNITY_BUILD ON
  LIBRARY_OUTPUT_DIRECTORY ${package_build}/fermigraph INSTALL_RPATH $ORIGIN/native)

file(MAKE_DIRECTORY ${package_build}/fermigraph/native)
file(GLOB package_files CONFIGURE_DEPENDS RELATIVE ${package_source}
     ${package_source}/*.py ${package_source}/fermigraph/*.py*
     ${package_source}/fermigraph/py.typed)
foreach(file IN LISTS package_files)
  file(CREATE_LINK ${package_source}/${file} ${package_build}/${file} SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_BINARY_DIR}/fermigraph ${package_build}/fermigraph/native/fermigraph
     SYMBOLIC)

set(in_wheel COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS fermigraph_python DESTINATION fermigraph ${in_wheel})
install(TARGETS fermigraph_cli DESTINATION fermigraph/native ${in_wheel})
install(TARGETS fermigraph LIBRARY DESTINATION fermigraph/native ${in_wheel} NAMELINK_SKIP)
foreach(file IN LISTS package_files)
  cmake_path(GET file PARENT_PATH folder)
  install(FILES ${package_source}/${file} DESTINATION ./${folder} ${in_wheel})
endforeach()
install(FILES ${package_source}/NOTICE DESTINATION fermigraph/native ${in_wheel})

# A wheel holds no links, so each library becomes one file, under the name that the loader seeks.
# Those that every Linux has, by the manylinux standard, stay out.
install(CODE [[
  set(native "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/fermigraph/native")
  file(RENAME "${native}/$<TARGET_FILE_NAME:fermigraph>"
              "${native}/$<TARGET_SONAME_FILE_NAME:fermigraph>")
  file(GET_RUNTIME_DEPENDENCIES LIBRARIES "$<TARGET_FILE:fermigraph>"
       RESOLVED_DEPENDENCIES_VAR libraries
       PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|dl|gcc_s|m|pthread|rt|stdc\\+\\+|z)\\.so")
  foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    file(COPY_FILE "${library}" "${native}/${name}")
  endforeach()]] ${in_wheel})
