#pragma once

#include <memory>
#include <string_view>
#include <type_traits>

#include <webgpu.h>

namespace lowbeam::gpu {

// Releases a WebGPU object when it goes.
template <typename Handle, void (*Release)(Handle)>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>,
                              std::integral_constant<decltype(Release), Release>>;

inline WGPUStringView to_api(std::string_view text) { return {text.data(), text.size()}; }

}  // namespace lowbeam::gpu
