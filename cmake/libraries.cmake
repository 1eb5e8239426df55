include(FetchContent)

set(LOWBEAM_FONT "" CACHE FILEPATH "The TrueType font for the HUD and signs")
if(NOT EXISTS "${LOWBEAM_FONT}")
  message(FATAL_ERROR "LOWBEAM_FONT must name a TrueType file. ./run build fetches one.")
endif()

set(LOWBEAM_PREPROCESSOR "${CMAKE_CXX_COMPILER}" CACHE FILEPATH "A plain C++ compiler, for shaders")
set(LOWBEAM_NAGA naga CACHE FILEPATH "The shader translator, for the browser build")

# On Debian, ./run points these at Debian's copies. Their own CMake files are not used.
FetchContent_Declare(bullet SOURCE_SUBDIR unused
  URL https://github.com/bulletphysics/bullet3/archive/refs/tags/3.24.tar.gz)
FetchContent_Declare(stb SOURCE_SUBDIR unused
  GIT_REPOSITORY https://github.com/nothings/stb GIT_TAG 8b5f1f3)
FetchContent_Declare(tinygltf SOURCE_SUBDIR unused
  URL https://github.com/syoyo/tinygltf/archive/refs/tags/v2.7.0.tar.gz)
FetchContent_MakeAvailable(bullet stb tinygltf)

add_library(stb INTERFACE)
target_include_directories(stb SYSTEM INTERFACE "$<BUILD_INTERFACE:${stb_SOURCE_DIR}>")

# Built here, and without SIMD, so that every platform does the same arithmetic.
add_library(bullet STATIC
  "${bullet_SOURCE_DIR}/src/btLinearMathAll.cpp"
  "${bullet_SOURCE_DIR}/src/btBulletCollisionAll.cpp"
  "${bullet_SOURCE_DIR}/src/btBulletDynamicsAll.cpp")
target_include_directories(bullet SYSTEM PUBLIC "$<BUILD_INTERFACE:${bullet_SOURCE_DIR}/src>")
target_compile_definitions(bullet PUBLIC __BT_DISABLE_SSE__)
target_compile_options(bullet PRIVATE -w
  PUBLIC "$<BUILD_INTERFACE:SHELL:-include \"${PROJECT_SOURCE_DIR}/src/physics/exact_libm.hpp\">")
target_include_directories(bullet PRIVATE "${PROJECT_BINARY_DIR}/include/core")

# These two are headers alone. Links to just their folders keep the rest of a native prefix away
# from the browser build.
add_library(headers INTERFACE)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/libraries")
target_include_directories(headers SYSTEM INTERFACE "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/libraries>")
foreach(header glm/glm.hpp nlohmann/json.hpp)
  cmake_path(GET header PARENT_PATH name)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  file(CREATE_LINK "${${name}_INCLUDE_DIR}/${name}" "${PROJECT_BINARY_DIR}/libraries/${name}" SYMBOLIC)
endforeach()

# It only parses: files and images come through the game. Debian's header hides the symbols of
# whatever it includes first, so the JSON library goes before it.
file(CONFIGURE OUTPUT tinygltf.cpp CONTENT
  "#include <fstream>\n#include <nlohmann/json.hpp>\n#define TINYGLTF_IMPLEMENTATION\n#include <tiny_gltf.h>\n")
add_library(tinygltf STATIC "${PROJECT_BINARY_DIR}/tinygltf.cpp")
target_include_directories(tinygltf SYSTEM PUBLIC "$<BUILD_INTERFACE:${tinygltf_SOURCE_DIR}>")
target_compile_definitions(tinygltf PRIVATE NDEBUG TINYGLTF_NO_INCLUDE_JSON
  PUBLIC TINYGLTF_NO_FS TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
target_compile_options(tinygltf PRIVATE -w -Oz)
target_link_libraries(tinygltf PRIVATE headers)

if(NOT EMSCRIPTEN)
  find_package(CLI11 REQUIRED)
  find_package(SDL3 REQUIRED)
  find_package(TIFF REQUIRED)
  include(cmake/wgpu.cmake)
  find_file(LAVAPIPE_MANIFEST "lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json"
    PATH_SUFFIXES share/vulkan/icd.d REQUIRED)

  FetchContent_Declare(osmium SOURCE_SUBDIR unused
    URL https://github.com/osmcode/libosmium/archive/refs/tags/v2.19.0.tar.gz)
  FetchContent_Declare(protozero SOURCE_SUBDIR unused
    URL https://github.com/mapbox/protozero/archive/refs/tags/v1.7.1.tar.gz)
  FetchContent_MakeAvailable(osmium protozero)
  find_package(EXPAT REQUIRED)
  find_package(ZLIB REQUIRED)
  add_library(osmium INTERFACE)
  target_include_directories(osmium SYSTEM INTERFACE
    "$<BUILD_INTERFACE:${osmium_SOURCE_DIR}/include;${protozero_SOURCE_DIR}/include>")
  target_link_libraries(osmium INTERFACE EXPAT::EXPAT ZLIB::ZLIB)
endif()
