include(FetchContent)

set(LOWBEAM_FONT "" CACHE FILEPATH "The TrueType font for the HUD and signs")
if(NOT EXISTS "${LOWBEAM_FONT}")
  message(FATAL_ERROR "LOWBEAM_FONT must name a TrueType file. ./run build fetches one.")
endif()

# On Debian, ./run points these at Debian's copies. Their own CMake files are not used.
FetchContent_Declare(bullet SOURCE_SUBDIR unused
  URL https://github.com/bulletphysics/bullet3/archive/refs/tags/3.24.tar.gz)
FetchContent_Declare(stb SOURCE_SUBDIR unused
  GIT_REPOSITORY https://github.com/nothings/stb GIT_TAG 8b5f1f3)
FetchContent_MakeAvailable(bullet stb)

add_library(stb INTERFACE)
target_include_directories(stb SYSTEM INTERFACE "${stb_SOURCE_DIR}")

# Built here, and without SIMD, so that every platform does the same arithmetic.
add_library(bullet STATIC
  "${bullet_SOURCE_DIR}/src/btLinearMathAll.cpp"
  "${bullet_SOURCE_DIR}/src/btBulletCollisionAll.cpp"
  "${bullet_SOURCE_DIR}/src/btBulletDynamicsAll.cpp")
target_include_directories(bullet SYSTEM PUBLIC "${bullet_SOURCE_DIR}/src")
target_compile_definitions(bullet PUBLIC __BT_DISABLE_SSE__)
target_compile_options(bullet PRIVATE -w -fno-exceptions
  PUBLIC "SHELL:-include \"${PROJECT_SOURCE_DIR}/src/physics/exact_libm.hpp\"")
target_include_directories(bullet PRIVATE "${PROJECT_BINARY_DIR}/include/core")

find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)

if(NOT EMSCRIPTEN)
  find_package(CLI11 REQUIRED)
  find_package(SDL3 REQUIRED)
  find_library(WGPU_NATIVE wgpu_native REQUIRED)
  find_file(LAVAPIPE_MANIFEST "lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json"
    PATH_SUFFIXES share/vulkan/icd.d REQUIRED)
endif()
