set(LOWBEAM_WARNINGS -Wall -Wextra -Wfloat-conversion -Werror -Wno-missing-field-initializers)
if(EMSCRIPTEN)
  set(other_platforms_sources "/native_[^/]*$")
else()
  set(other_platforms_sources "/browser_[^/]*$")
endif()

# Reading these is most of the time that a file takes to compile or to check.
set(LOWBEAM_HEAVY_HEADERS <algorithm> <array> <cmath> <format> <functional> <map> <memory> <optional>
  <ranges> <span> <string> <vector> <glm/common.hpp> <glm/ext/quaternion_float.hpp>
  <glm/geometric.hpp> <glm/mat4x4.hpp>)

# lowbeam_module(NAME [FOLDERS ...] USES ... [PRECOMPILE ...]) makes src/NAME and the named subfolders
# a library. Only that folder is put on its users' include path, so an include from outside USES
# fails to build. PRECOMPILE names the project's headers that most of its files read.
function(lowbeam_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;USES;PRECOMPILE")
  set(view "${PROJECT_BINARY_DIR}/include/${name}")
  file(MAKE_DIRECTORY "${view}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/src/${name}" "${view}/${name}" SYMBOLIC)
  list(TRANSFORM arg_FOLDERS REPLACE ".+" "${name}/\\0/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS "${name}/*.cpp" ${arg_FOLDERS})
  list(FILTER sources EXCLUDE REGEX "${other_platforms_sources}")
  list(TRANSFORM arg_USES PREPEND lowbeam_)
  if(sources)
    set(scope PUBLIC)
    add_library(lowbeam_${name} STATIC ${sources})
    target_compile_options(lowbeam_${name} PRIVATE ${LOWBEAM_WARNINGS})
    target_precompile_headers(lowbeam_${name} PRIVATE ${LOWBEAM_HEAVY_HEADERS} ${arg_PRECOMPILE})
    # clang-tidy checks these from the browser's build, and cannot read its precompiled headers.
    list(FILTER sources INCLUDE REGEX "/(browser_[^/]*|webgl/[^/]*)$")
    set_source_files_properties(${sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
  else()
    set(scope INTERFACE)
    add_library(lowbeam_${name} INTERFACE)
  endif()
  target_include_directories(lowbeam_${name} ${scope} "$<BUILD_INTERFACE:${view}>")
  set_target_properties(lowbeam_${name} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY LOWBEAM_MODULES lowbeam_${name})
  target_link_libraries(lowbeam_${name} ${scope} ${arg_USES})
endfunction()

# lowbeam_embed(TARGET FUNCTION NAME PATH [NAME PATH ...]) compiles files into TARGET and defines
# `std::span<const EmbeddedFile> FUNCTION()` to list them.
function(lowbeam_embed target function)
  set(files ${ARGN})
  while(files)
    list(POP_FRONT files name path)
    string(MAKE_C_IDENTIFIER "${name}" array)
    string(APPEND arrays "constexpr char ${array}[] = {\n#embed \"${path}\"\n, 0};\n")
    string(APPEND entries "{\"${name}\", {${array}, sizeof ${array} - 1}},\n")
    list(APPEND paths "${path}")
  endwhile()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in" "${source}")
  target_sources(${target} PRIVATE "${source}")
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${paths}" SKIP_PRECOMPILE_HEADERS ON
                              COMPILE_OPTIONS "-Wno-c23-extensions;-funsigned-char")
endfunction()

# lowbeam_shaders(TARGET COMMON ... WEBGPU_ONLY ...) embeds the named programs of
# src/render/shaders. WGSL has no includes of its own, so the C preprocessor resolves them and drops
# the comments. For the browser they are left as files, and naga translates the common ones to GLSL.
function(lowbeam_shaders target)
  set(folder "${PROJECT_SOURCE_DIR}/src/render/shaders")
  file(GLOB all_wgsl CONFIGURE_DEPENDS "${folder}/*.wgsl")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/shaders")
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "COMMON;WEBGPU_ONLY")
  foreach(name IN LISTS arg_COMMON arg_WEBGPU_ONLY)
    set(wgsl "${PROJECT_BINARY_DIR}/shaders/${name}.wgsl")
    add_custom_command(OUTPUT "${wgsl}" DEPENDS ${all_wgsl}
      COMMAND "${LOWBEAM_PREPROCESSOR}" -E -P -undef -x c++-header "${folder}/${name}.wgsl" -o "${wgsl}")
    list(APPEND files "${name}" "${wgsl}")
    list(APPEND outputs "${wgsl}")
    if(EMSCRIPTEN AND name IN_LIST arg_COMMON)
      set(stem "${PROJECT_BINARY_DIR}/shaders/${name}")
      set(translator "${PROJECT_SOURCE_DIR}/tools/translate-shader.js")
      add_custom_command(OUTPUT "${stem}.vert" "${stem}.frag" DEPENDS "${wgsl}" "${translator}"
        COMMAND node "${translator}" "${LOWBEAM_NAGA}" "${wgsl}")
      list(APPEND outputs "${stem}.vert" "${stem}.frag")
    endif()
  endforeach()
  if(EMSCRIPTEN)
    add_custom_target(shaders DEPENDS ${outputs})
  else()
    lowbeam_embed(${target} built_in_shaders ${files})
  endif()
endfunction()
