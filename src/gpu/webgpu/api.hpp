#pragma once

#include <memory>
#include <string_view>
#include <type_traits>

// Emscripten's webgpu.h is older than wgpu-native's. This gives both the newer one's spelling.
#ifdef __EMSCRIPTEN__
#include <webgpu/webgpu.h>

using WGPUShaderSourceWGSL = WGPUShaderModuleWGSLDescriptor;
using WGPUTexelCopyTextureInfo = WGPUImageCopyTexture;
using WGPUTexelCopyBufferLayout = WGPUTextureDataLayout;
#else
#include <webgpu.h>
#endif

namespace lowbeam::gpu {

#ifdef __EMSCRIPTEN__
inline constexpr WGPUSType wgsl_source_type = WGPUSType_ShaderModuleWGSLDescriptor;
// The text must be followed by a zero.
inline const char* to_api(std::string_view text) {
  return text.data();
}  // NOLINT(bugprone-suspicious-stringview-data-usage)
inline WGPUBool to_optional_bool(bool value) { return value ? 1 : 0; }
#else
inline constexpr WGPUSType wgsl_source_type = WGPUSType_ShaderSourceWGSL;
inline WGPUStringView to_api(std::string_view text) { return {text.data(), text.size()}; }
inline WGPUOptionalBool to_optional_bool(bool value) {
  return value ? WGPUOptionalBool_True : WGPUOptionalBool_False;
}
#endif

// Releases a WebGPU object when it goes.
template <typename Handle, void (*Release)(Handle)>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>,
                              std::integral_constant<decltype(Release), Release>>;

}  // namespace lowbeam::gpu
