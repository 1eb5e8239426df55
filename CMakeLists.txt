cmake_minimum_required(VERSION 3.28)
project(lowbeam VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds once where WebAssembly rounds twice, and the simulation would drift.
add_compile_options(-ffp-contract=off -fno-math-errno)

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions)
  # Most of Bullet is virtual functions that nothing calls. The link is not told of this, as
  # Emscripten would then spend minutes on rebuilding its own libraries.
  add_compile_options(-flto -fvisibility=hidden -fvirtual-function-elimination)
  add_link_options(-fwasm-exceptions)
endif()

include(cmake/modules.cmake)
include(cmake/libraries.cmake)
add_subdirectory(src)

if(PROJECT_IS_TOP_LEVEL AND NOT EMSCRIPTEN)
  include(cmake/install.cmake)
  enable_testing()
  add_subdirectory(tests)
endif()
