# wgpu-native has no CMake package of its own.
if(NOT TARGET wgpu::native)
  find_library(WGPU_NATIVE wgpu_native REQUIRED)
  add_library(wgpu::native SHARED IMPORTED)
  set_target_properties(wgpu::native PROPERTIES IMPORTED_LOCATION "${WGPU_NATIVE}" IMPORTED_NO_SONAME ON)
endif()
