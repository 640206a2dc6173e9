# What every target of this project is compiled and linked with.
add_library(fermigraph_settings INTERFACE)
target_include_directories(fermigraph_settings INTERFACE
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_include_directories(fermigraph_settings SYSTEM INTERFACE ${RANDOM123_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_link_libraries(fermigraph_settings INTERFACE
  Boost::headers fmt::fmt hwy::hwy hwy::hwy_contrib nlohmann_json::nlohmann_json pugixml::pugixml
  TBB::tbb Threads::Threads tsl::robin_map ZLIB::ZLIB)

# One seed gives one result only if no compiler fuses a multiplication with an addition. The other
# floating-point options change no value; they let loops with comparisons vectorise.
set(cxx_options -ffp-contract=off -fno-trapping-math -fno-math-errno -fopenmp-simd
                -fno-semantic-interposition -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
set(cuda_options -fmad=false --extended-lambda --expt-relaxed-constexpr
                 -Xcompiler=-ffp-contract=off,-Wall,-Wextra)
if(FERMIGRAPH_WERROR)
  list(APPEND cxx_options -Werror)
  list(APPEND cuda_options -Werror=all-warnings)
endif()
if(FERMIGRAPH_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  list(APPEND cxx_options ${sanitizers} -D_GLIBCXX_ASSERTIONS)
  target_link_options(fermigraph_settings INTERFACE ${sanitizers})
endif()
target_compile_options(fermigraph_settings INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:${cxx_options}>" "$<$<COMPILE_LANGUAGE:CUDA>:${cuda_options}>")

# Parsing these takes about a fifth of a cold build. A compiler cache does better without, and
# at -O3 they make GCC 12 warn wrongly of array bounds, so only the sanitizer build has them.
function(fermigraph_precompile)
  if(CMAKE_CXX_COMPILER_LAUNCHER OR NOT FERMIGRAPH_SANITIZE)
    return()
  endif()
  foreach(target IN LISTS ARGN)
    target_precompile_headers(${target} PRIVATE <algorithm> <cmath> <filesystem> <functional> <map>
      <memory> <numeric> <optional> <span> <string> <variant> <vector> <fmt/format.h>)
  endforeach()
endfunction()

# Vector code is built for AVX-512 (two generations), AVX2, NEON and the baseline.
target_compile_definitions(fermigraph_settings INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:HWY_WANT_AVX3_DL;HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)>")
