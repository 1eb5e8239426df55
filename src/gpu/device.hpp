#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/math.hpp"
#include "core/text.hpp"

// All that the renderer may ask of a GPU: the part of WebGPU that WebGL2 can also do. A frame is
// plain data, a list of passes, each a list of draws. No resource may outlive its device.
namespace lowbeam::gpu {

struct Resource {
  Resource() = default;
  Resource(const Resource&) = delete;
  Resource& operator=(const Resource&) = delete;
  virtual ~Resource() = default;
};
struct Buffer : Resource {};
struct Texture : Resource {};
struct Bindings : Resource {};
struct Pipeline : Resource {};

// Indices are 32-bit. `Computed` vertices are written by a compute shader, through a Storage slot.
enum class BufferKind : uint8_t { Vertices, Indices, Uniforms, Computed };

inline constexpr size_t uniform_alignment = 256;
inline constexpr size_t max_uniform_bytes = size_t{16} * 1024;  // all that WebGL2 promises

enum class Format : uint8_t {
  None,
  R8,
  Rgba8,
  Rg11b10Float,
  Rgba16Float,
  Rgba32Float,
  Depth16,
  Depth24,
  Screen
};

enum class Sampling : uint8_t {
  None,  // only drawn to
  Texels,
  Clamp,
  Repeat,
  Anisotropic,  // repeats too
  Compare,
};

inline constexpr int anisotropy = 8;

constexpr bool repeats(Sampling sampling) {
  return sampling == Sampling::Repeat || sampling == Sampling::Anisotropic;
}

struct TextureDesc {
  Int2 size{1};
  Format format = Format::Rgba8;
  Sampling sampling = Sampling::Clamp;
  int layers = 1;  // more than one makes an array
  int levels = 1;
  int samples = 1;
  bool drawn_to = false;
  bool is_volume = false;  // whether a lookup blends between its layers
};

constexpr size_t bytes_per_texel(Format format) {
  if (format == Format::R8) return 1;
  if (format == Format::Depth16) return 2;
  if (format == Format::Rgba16Float) return 8;
  return format == Format::Rgba32Float ? 16 : 4;
}

struct TextureRegion {
  Int2 origin{0};
  Int2 size{1};
  int layer = 0;
  int level = 0;
  int layers = 1;
};

// In WGSL, slot n is `@group(0) @binding(2n)`, and its sampler is the next binding.
enum class Slot : uint8_t {
  Uniforms,
  Texture,
  TextureArray,
  Shadow,
  ShadowArray,
  Volume,
  Texels,
  Storage
};

struct Binding {
  const Texture* texture = nullptr;
  const Buffer* buffer = nullptr;
  size_t offset = 0;
  size_t size = 0;

  bool operator==(const Binding&) const = default;
};

enum class Attribute : uint8_t { Float2, Float3, Bytes4 };  // bytes arrive as 0 to 1

constexpr uint32_t bytes_of(Attribute attribute) {
  if (attribute == Attribute::Bytes4) return 4;
  return attribute == Attribute::Float2 ? 8 : 12;
}

enum class Blend : uint8_t { Opaque, Premultiplied };
enum class Cull : uint8_t { None, Back, Front };

struct Targets {
  Format colour = Format::None;
  Format depth = Format::None;
  int samples = 1;
};

// One program in each language that a back end may want. Its entry points are `vertex_main` and
// `fragment_main`, or `compute_main` if it has no targets.
struct Shader {
  std::string_view name;
  std::string wgsl;
  std::string vertex_glsl;
  std::string fragment_glsl;
};

struct PipelineDesc {
  Shader shader;
  Targets targets;
  std::span<const Slot> slots;
  std::span<const Attribute> attributes;  // packed from location 0; must outlive the device
  uint32_t instance_vec4s = 0;            // at the locations after them
  Blend blend = Blend::Opaque;
  Cull cull = Cull::None;
  bool writes_depth = true;
  std::string_view switched_on;  // a literal: the `override` flag to set, if the shader has it
};

struct IndexRange {
  uint32_t first = 0;
  uint32_t count = 0;
};

struct Viewport {
  Int2 origin{0};
  Int2 size{0};  // zero for the whole target

  bool operator==(const Viewport&) const = default;
};

struct Draw {
  const Pipeline* pipeline = nullptr;
  const Bindings* bindings = nullptr;
  IndexRange indices;
  uint32_t instance_offset = 0;  // in bytes
  uint32_t instances = 1;
  Viewport viewport;
  const Buffer* own_instances = nullptr;  // in place of the frame's
};

// The one thing that WebGL2 lacks, for devices that say they `can_compute`.
struct Dispatch {
  const Pipeline* pipeline = nullptr;
  const Bindings* bindings = nullptr;
  uint32_t groups = 0;
};

// Depth starts cleared, and the draws must cover every pixel of colour. With no `colour` and no
// `depth`, it draws to the screen.
struct Pass {
  std::string_view name;
  const Texture* colour = nullptr;
  const Texture* depth = nullptr;    // kept only where there is no `colour`
  const Texture* resolve = nullptr;  // takes a multisampled `colour`
  std::span<const Draw> draws;
  int depth_layer = 0;
  Dispatch first;  // run before it, if it has any groups
};

// Every draw of a frame reads from the same three buffers.
struct Frame {
  const Buffer* vertices = nullptr;
  const Buffer* indices = nullptr;
  const Buffer* instances = nullptr;
  std::span<const Pass> passes;
};

struct PassTime {
  std::string_view name;
  double ms = 0;
};

struct Counters {
  size_t bytes = 0;  // in buffers and textures that exist now
  int pipelines = 0;
  uint64_t buffer_writes = 0;
  uint64_t draws = 0;
};

struct DeviceInfo {
  std::string name;
  std::string_view api;
  bool software = false;
  bool integrated = false;
  bool can_compute = false;
  int max_texture_px = 8192;
  int max_samples = 4;                        // for `slimmest_hdr`
  Format slimmest_hdr = Format::Rgba16Float;  // that can be drawn to
};

// A browser tells no more of its GPU than a name, so the rest is guessed from that.
inline void describe_by_name(DeviceInfo& info, const char* name) {
  info.name = name == nullptr ? "" : name;
  const std::string lower = lower_case(info.name);
  const auto mentions = [&](auto... words) {
    return ((lower.find(words) != std::string::npos) || ...);
  };
  info.software = mentions("swiftshader", "llvmpipe", "basic render");
  info.integrated = !mentions("nvidia", "radeon rx");
}

class Device : public Resource {
 public:
  virtual std::unique_ptr<Buffer> create_buffer(BufferKind kind, size_t bytes) = 0;
  virtual std::unique_ptr<Texture> create_texture(const TextureDesc& desc) = 0;
  virtual std::unique_ptr<Bindings> create_bindings(std::span<const Slot> slots,
                                                    std::span<const Binding> bindings) = 0;
  virtual std::unique_ptr<Pipeline> create_pipeline(const PipelineDesc& desc) = 0;

  virtual void write(const Buffer& buffer, size_t offset, std::span<const std::byte> bytes) = 0;
  virtual void write(const Texture& texture, const TextureRegion& region,
                     std::span<const std::byte> texels) = 0;

  virtual void resize_screen(Int2 size) = 0;
  // Sends on what has been asked so far, so that shaders compile while the caller carries on.
  virtual void flush() {}
  // Returns false if it drew nothing, as when a pipeline that the frame needs is still compiling.
  virtual bool submit(const Frame& frame) = 0;

  const DeviceInfo& info() const { return info_; }
  const Counters& counters() const { return counters_; }

 protected:
  DeviceInfo info_;
  Counters counters_;
};

// Keeps a resource's size in its device's `Counters::bytes` for as long as it lives.
class Footprint {
 public:
  Footprint(Counters& counters, size_t bytes) : total_(&counters.bytes), bytes_(bytes) {
    *total_ += bytes_;
  }
  Footprint(Counters& counters, const TextureDesc& desc)
      : Footprint(counters, bytes_per_texel(desc.format) * desc.size.x * desc.size.y * desc.layers *
                                desc.samples * (desc.levels > 1 ? 4 : 3) / 3) {}
  Footprint(const Footprint&) = delete;
  Footprint& operator=(const Footprint&) = delete;
  ~Footprint() { *total_ -= bytes_; }

 private:
  size_t* total_;
  size_t bytes_;
};

}  // namespace lowbeam::gpu
