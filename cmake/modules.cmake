set(LOWBEAM_WARNINGS -Wall -Wextra -Wfloat-conversion -Werror -Wno-missing-field-initializers)

# lowbeam_module(NAME SOURCES ... USES ...) makes the folder src/NAME a library. Only that folder is
# put on its users' include path, so an include from a module that is not in USES fails to build.
function(lowbeam_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  set(view "${PROJECT_BINARY_DIR}/include/${name}")
  file(MAKE_DIRECTORY "${view}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/src/${name}" "${view}/${name}" SYMBOLIC)
  list(TRANSFORM arg_SOURCES PREPEND "${name}/")
  list(TRANSFORM arg_USES PREPEND lowbeam_)
  if(arg_SOURCES)
    set(scope PUBLIC)
    add_library(lowbeam_${name} STATIC ${arg_SOURCES})
    target_compile_options(lowbeam_${name} PRIVATE ${LOWBEAM_WARNINGS})
  else()
    set(scope INTERFACE)
    add_library(lowbeam_${name} INTERFACE)
  endif()
  target_include_directories(lowbeam_${name} ${scope} "${view}")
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
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${paths}"
                              COMPILE_OPTIONS "-Wno-c23-extensions;-funsigned-char")
endfunction()

# lowbeam_shaders(TARGET COMMON ... WEBGPU_ONLY ...) embeds the named programs of
# src/render/shaders. WGSL has no includes of its own, so the C preprocessor resolves them and drops
# the comments. For the browser, naga also translates the common ones to GLSL.
function(lowbeam_shaders target)
  set(folder "${PROJECT_SOURCE_DIR}/src/render/shaders")
  file(GLOB all_wgsl CONFIGURE_DEPENDS "${folder}/*.wgsl")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/shaders")
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "COMMON;WEBGPU_ONLY")
  foreach(name IN LISTS arg_COMMON arg_WEBGPU_ONLY)
    set(wgsl "${PROJECT_BINARY_DIR}/shaders/${name}.wgsl")
    add_custom_command(OUTPUT "${wgsl}" DEPENDS ${all_wgsl}
      COMMAND "${LOWBEAM_PREPROCESSOR}" -E -P -undef -x c++-header "${folder}/${name}.wgsl" -o "${wgsl}")
    list(APPEND files "${name}.wgsl" "${wgsl}")
    if(EMSCRIPTEN AND name IN_LIST arg_COMMON)
      set(stem "${PROJECT_BINARY_DIR}/shaders/${name}")
      set(translator "${PROJECT_SOURCE_DIR}/tools/translate-shader.js")
      add_custom_command(OUTPUT "${stem}.vert" "${stem}.frag" DEPENDS "${wgsl}" "${translator}"
        COMMAND node "${translator}" "${LOWBEAM_NAGA}" "${wgsl}")
      list(APPEND files "${name}.vert" "${stem}.vert" "${name}.frag" "${stem}.frag")
    endif()
  endforeach()
  lowbeam_embed(${target} built_in_shaders ${files})
endfunction()
