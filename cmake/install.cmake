# The engine as a CMake package, for find_package(lowbeam).
include(CMakePackageConfigHelpers)

set(package_folder lib/cmake/lowbeam)
get_property(modules GLOBAL PROPERTY LOWBEAM_MODULES)
install(TARGETS ${modules} bullet tinygltf headers stb osmium EXPORT lowbeam
  ARCHIVE DESTINATION lib/lowbeam INCLUDES DESTINATION include/lowbeam)
install(DIRECTORY src/ DESTINATION include/lowbeam FILES_MATCHING PATTERN "*.hpp"
  REGEX "/(shaders|cli|web|webgl)$" EXCLUDE)
install(EXPORT lowbeam NAMESPACE lowbeam:: FILE targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(lowbeam-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/lowbeam-config.cmake cmake/wgpu.cmake
  "${PROJECT_BINARY_DIR}/lowbeam-config-version.cmake" DESTINATION ${package_folder})
