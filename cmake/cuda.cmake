# Sets FERMIGRAPH_HAS_CUDA, and enables the language if it is true.
set(FERMIGRAPH_HAS_CUDA OFF)
if(FERMIGRAPH_CUDA)
  include(CheckLanguage)
  check_language(CUDA)
endif()
if(FERMIGRAPH_CUDA AND CMAKE_CUDA_COMPILER)
  # Code for Turing with its PTX runs on every later card, which compiles it on first use.
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    set(architectures 75)
    if(SKBUILD) # A wheel travels, so it also holds code that later cards need not compile.
      set(architectures 75-real 80-real 90)
    endif()
    set(CMAKE_CUDA_ARCHITECTURES "${architectures}" CACHE STRING "CUDA architectures")
  endif()
  enable_language(CUDA)
  if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    set(FERMIGRAPH_HAS_CUDA ON)
    set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
    set(CMAKE_CUDA_STANDARD 20) # The newest that nvcc has.
  endif()
endif()
if(FERMIGRAPH_HAS_CUDA)
  message(STATUS "fermigraph: CUDA ${CMAKE_CUDA_COMPILER_VERSION} for ${CMAKE_CUDA_ARCHITECTURES}")
else()
  message(STATUS "fermigraph: CPU only; a GPU needs the CUDA Toolkit 12 or later, and in CUDAHOSTCXX "
                 "a compiler that its nvcc accepts, if that is older than the default")
endif()
