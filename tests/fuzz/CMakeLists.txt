option(LOWBEAM_FUZZ "Count what each input reaches, for libFuzzer. The sanitize preset sets it." OFF)

# Only `./run fuzz` builds it, but the lint finds it in every build.
add_executable(lowbeam_fuzz EXCLUDE_FROM_ALL fuzz.cpp)
target_link_libraries(lowbeam_fuzz PRIVATE lowbeam_app)
target_include_directories(lowbeam_fuzz PRIVATE ..)
target_compile_options(lowbeam_fuzz PRIVATE ${LOWBEAM_WARNINGS})
target_compile_definitions(lowbeam_fuzz PRIVATE "LOWBEAM_SEEDS=\"${CMAKE_CURRENT_SOURCE_DIR}/seeds\"")
target_link_options(lowbeam_fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(lowbeam_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

if(LOWBEAM_FUZZ)
  target_compile_options(lowbeam_import PRIVATE -fsanitize=fuzzer-no-link)
  # These run in every step, where tracing each comparison too would slow the tests severalfold.
  foreach(module audio core game sim world)
    target_compile_options(lowbeam_${module} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
  endforeach()
  # Their memory is checked, since we may misuse it. Their arithmetic is their own.
  foreach(library bullet tinygltf)
    target_compile_options(${library} PRIVATE -fno-sanitize=undefined)
  endforeach()
  # For an empty chunk, stb_image and libosmium give a null pointer and a length of zero to memcpy
  # and strncmp.
  set(import "${PROJECT_SOURCE_DIR}/src/import")
  set_source_files_properties("${import}/bitmap.cpp" "${import}/osm/reader.cpp"
    TARGET_DIRECTORY lowbeam_import PROPERTIES COMPILE_OPTIONS -fno-sanitize=nonnull-attribute)
endif()
