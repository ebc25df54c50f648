# The libraries, and the optional toolkits. A missing toolkit leaves its programs out.
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(fmt 8 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(hwloc REQUIRED IMPORTED_TARGET hwloc>=2.4)

find_package(hwy 1.0.3 CONFIG REQUIRED)

if(PILAB_CUDA)
  # Installers leave the toolkit off PATH, where check_language() would miss it.
  find_program(PILAB_NVCC NAMES $ENV{CUDACXX} nvcc PATHS /usr/local/cuda/bin /opt/cuda/bin)
endif()
if(PILAB_CUDA AND PILAB_NVCC)
  set(CMAKE_CUDA_COMPILER "${PILAB_NVCC}")
  include("${CMAKE_CURRENT_LIST_DIR}/cuda.cmake")
else()
  unset(CMAKE_CUDA_COMPILER)
  unset(CMAKE_CUDA_COMPILER CACHE)
  message(STATUS "No CUDA toolkit: cuda_pi and the CUDA exercises are left out")
endif()
