#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <memory>
#include <span>

#include <tiffio.h>

#include "core/error.hpp"
#include "import/heights/samples.hpp"

namespace lowbeam {
namespace {

// From the GeoTIFF standard, OGC 19-008.
constexpr uint32_t pixel_scale_tag = 33550;
constexpr uint32_t key_directory_tag = 34735;
enum class GeoKey : uint16_t {
  ModelType = 1024,
  RasterType = 1025,
  ProjectedSystem = 3072,
  LinearUnits = 3076,
  VerticalUnits = 4099,
};
constexpr int geographic_model = 2;
constexpr int pixel_is_point = 2;

constexpr tmsize_t max_block_bytes = tmsize_t{1} << 30;
constexpr tmsize_t max_bytes_a_sample = 64;           // in all bands, with the blocks' padding
constexpr tmsize_t spare_bytes = tmsize_t{64} << 20;  // for a small picture in one large tile

// A TIFF in memory, whose errors come back as InputError and never reach the terminal.
class Tiff {
 public:
  explicit Tiff(std::string_view bytes) : bytes_(bytes) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(
        TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), max_block_bytes);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_message, &error_);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep_message, &warning_);
    file_.reset(TIFFClientOpenExt(
        "", "r", this, read, read, seek, [](thandle_t) { return 0; },
        [](thandle_t self) -> toff_t { return static_cast<Tiff*>(self)->bytes_.size(); }, nullptr,
        nullptr, options.get()));
    if (!file_) refuse(error_);
    // A tag that lies past the end is only a warning to libtiff, and the scale would be lost.
    if (ran_out_) refuse(warning_);
  }
  Tiff(const Tiff&) = delete;
  Tiff& operator=(const Tiff&) = delete;

  TIFF* get() const { return file_.get(); }

  template <typename Value>
  Value field(uint32_t tag) const {
    Value value{};
    TIFFGetFieldDefaulted(get(), tag, &value);
    return value;
  }

  // For the tags that libtiff does not know, which it keeps as they are, with a 32-bit count.
  template <typename Value>
  std::span<const Value> list(uint32_t tag, TIFFDataType type) const {
    uint32_t count = 0;
    const Value* values = nullptr;
    if (TIFFFindField(get(), tag, type) != nullptr) TIFFGetField(get(), tag, &count, &values);
    return {values, count};
  }

  void require(tmsize_t result) const {
    if (result < 0) refuse(error_);
  }

 private:
  [[noreturn]] static void refuse(std::string_view cause) {
    throw InputError("the TIFF is damaged or cut off ({})", cause.substr(0, cause.find('\n')));
  }

  static int keep_message(TIFF* /*file*/, void* text, const char* /*module*/, const char* format,
                          va_list values) {
    std::array<char, 160> message{};
    std::vsnprintf(message.data(), message.size(), format, values);
    *static_cast<std::string*>(text) = message.data();
    return 1;
  }

  static tmsize_t read(thandle_t handle, void* into, tmsize_t count) {
    Tiff& self = *static_cast<Tiff*>(handle);
    const auto copied = static_cast<tmsize_t>(self.bytes_.copy(
        static_cast<char*>(into), count, std::min<size_t>(self.place_, self.bytes_.size())));
    self.place_ += copied;
    self.ran_out_ |= copied < count;
    return copied;
  }

  static toff_t seek(thandle_t handle, toff_t offset, int from) {
    Tiff& self = *static_cast<Tiff*>(handle);
    if (from == SEEK_END) self.place_ = self.bytes_.size();
    return self.place_ = offset + (from == SEEK_SET ? 0 : self.place_);
  }

  std::string_view bytes_;
  toff_t place_ = 0;
  bool ran_out_ = false;
  std::string error_;
  std::string warning_;
  std::unique_ptr<TIFF, decltype(&TIFFClose)> file_{nullptr, TIFFClose};
};

// The first band, from tiles or from strips, which are read as tiles of the full width.
template <typename Number>
void read_band(const Tiff& tiff, Grid<float>& values) {
  const bool tiled = TIFFIsTiled(tiff.get()) != 0;
  const glm::i64vec2 block =
      tiled ? glm::i64vec2{tiff.field<uint32_t>(TIFFTAG_TILEWIDTH),
                           tiff.field<uint32_t>(TIFFTAG_TILELENGTH)}
            : glm::i64vec2{
                  values.size.x,
                  std::min<uint32_t>(tiff.field<uint32_t>(TIFFTAG_ROWSPERSTRIP), values.size.y)};
  const int64_t stride = tiff.field<uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG
                             ? tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL)
                             : 1;
  const tmsize_t bytes = tiled ? TIFFTileSize(tiff.get()) : TIFFStripSize(tiff.get());
  if (bytes <= 0 || bytes > max_block_bytes ||
      bytes != block.x * block.y * stride * int64_t{sizeof(Number)}) {
    throw InputError("its blocks of {}x{} samples cannot be read", block.x, block.y);
  }
  const Int2 step{block};
  // A tile may reach far past the picture's edge, and all of it is unpacked.
  const Int2 blocks = (values.size - 1) / step + 1;
  if (bytes * blocks.x * blocks.y > spare_bytes + max_bytes_a_sample * std::ssize(values.cells)) {
    throw InputError("its blocks of {}x{} unpack to more than the limit of {} bytes a sample",
                     block.x, block.y, max_bytes_a_sample);
  }
  std::vector<Number> numbers(bytes / sizeof(Number));
  uint32_t index = 0;
  for_each_cell(Int2{0}, blocks - 1, [&](Int2 place) {
    const Int2 low = place * step;
    // GDAL writes no block where there is no data.
    const bool absent = TIFFGetStrileByteCount(tiff.get(), index) == 0;
    if (!absent) {
      tiff.require((tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff.get(), index,
                                                                        numbers.data(), bytes));
    }
    ++index;
    for_each_cell(Int2{0}, glm::min(step, values.size - low) - 1, [&](Int2 at) {
      values[low + at] =
          absent ? NAN : static_cast<float>(numbers[(at.y * block.x + at.x) * stride]);
    });
  });
}

Grid<float> read_values(const Tiff& tiff) {
  struct Reader {
    uint16_t format;
    uint16_t bits;
    void (*read)(const Tiff&, Grid<float>&);
  };
  constexpr std::array<Reader, 8> readers{{{SAMPLEFORMAT_UINT, 8, read_band<uint8_t>},
                                           {SAMPLEFORMAT_UINT, 16, read_band<uint16_t>},
                                           {SAMPLEFORMAT_UINT, 32, read_band<uint32_t>},
                                           {SAMPLEFORMAT_INT, 8, read_band<int8_t>},
                                           {SAMPLEFORMAT_INT, 16, read_band<int16_t>},
                                           {SAMPLEFORMAT_INT, 32, read_band<int32_t>},
                                           {SAMPLEFORMAT_IEEEFP, 32, read_band<float>},
                                           {SAMPLEFORMAT_IEEEFP, 64, read_band<double>}}};
  const auto bits = tiff.field<uint16_t>(TIFFTAG_BITSPERSAMPLE);
  const auto reader = std::ranges::find_if(readers, [&](const Reader& each) {
    return each.format == tiff.field<uint16_t>(TIFFTAG_SAMPLEFORMAT) && each.bits == bits;
  });
  if (reader == readers.end()) {
    throw InputError("its {}-bit samples are not integers of 8 to 32 bits or floats of 32 or 64",
                     bits);
  }
  if (tiff.field<uint16_t>(TIFFTAG_PHOTOMETRIC) > PHOTOMETRIC_MINISBLACK) {
    throw InputError("it is a colour picture, and heights are one grey band");
  }
  const auto width = tiff.field<uint32_t>(TIFFTAG_IMAGEWIDTH);
  const auto height = tiff.field<uint32_t>(TIFFTAG_IMAGELENGTH);
  check_heightmap_size(width, height);
  Grid<float> values({width, height});
  reader->read(tiff, values);
  if (const auto text = tiff.list<char>(TIFFTAG_GDAL_NODATA, TIFF_ASCII); !text.empty()) {
    const std::string no_data(text.begin(), text.end());
    std::ranges::replace(values.cells, std::strtof(no_data.c_str(), nullptr), NAN);
  }
  return values;
}

// Zero for a key that is absent.
int geo_key(const Tiff& tiff, GeoKey key) {
  const auto words = tiff.list<uint16_t>(key_directory_tag, TIFF_SHORT);
  for (size_t i = 4; i + 3 < words.size(); i += 4) {
    if (words[i] == static_cast<uint16_t>(key) && words[i + 1] == 0) return words[i + 3];
  }
  return 0;
}

float metres_in(int epsg_unit) { return epsg_unit == 9002 || epsg_unit == 9003 ? 0.3048f : 1; }

// In the file's own coordinates.
std::optional<Georeference> read_frame(const Tiff& tiff) {
  const auto scale = tiff.list<double>(pixel_scale_tag, TIFF_DOUBLE);
  const auto tie = tiff.list<double>(TIFFTAG_MODELTIEPOINTTAG, TIFF_DOUBLE);
  const auto matrix = tiff.list<double>(TIFFTAG_MODELTRANSFORMATIONTAG, TIFF_DOUBLE);
  Georeference frame;
  if (scale.size() >= 2 && tie.size() >= 6) {
    frame.step = {scale[0], -scale[1]};
    frame.first = glm::dvec2{tie[3], tie[4]} - glm::dvec2{tie[0], tie[1]} * frame.step;
  } else if (matrix.size() == 16) {
    if (matrix[1] != 0 || matrix[4] != 0) {
      throw InputError("its grid is turned away from north; gdalwarp writes one that is not");
    }
    frame = {.first = {matrix[3], matrix[7]}, .step = {matrix[0], matrix[5]}};
  } else {
    return std::nullopt;
  }
  const bool is_sound = frame.step.x > 0 && std::isnormal(frame.step.x * frame.step.y) &&
                        std::isfinite(frame.first.x + frame.first.y);
  if (!is_sound)
    throw InputError("its scale of {} by {} is not a size", frame.step.x, frame.step.y);
  if (geo_key(tiff, GeoKey::RasterType) != pixel_is_point) frame.first += frame.step / 2.0;
  return frame;
}

void put_north_first(Grid<float>& values, Georeference& frame) {
  if (frame.step.y < 0) return;
  for_each_cell(Int2{0}, {values.size.x - 1, values.size.y / 2 - 1},
                [&](Int2 at) { std::swap(values[at], values[{at.x, values.size.y - 1 - at.y}]); });
  frame.first.y += frame.step.y * (values.size.y - 1);
  frame.step.y = -frame.step.y;
}

void put_on_the_map(const Tiff& tiff, Georeference frame, Samples& samples) {
  put_north_first(samples.values, frame);
  const int model = geo_key(tiff, GeoKey::ModelType);
  const bool looks_like_degrees = frame.step.x < 0.01 && std::abs(frame.first.y) <= 90;
  if (model == geographic_model || (model == 0 && looks_like_degrees)) {
    samples.place = frame;
  } else if (const auto known = MapProjection::from_epsg(geo_key(tiff, GeoKey::ProjectedSystem))) {
    frame.projection = *known;
    samples.place = frame;
  } else {
    samples.cell_m = Vec2{glm::abs(frame.step)} * metres_in(geo_key(tiff, GeoKey::LinearUnits));
    samples.is_in_other_projection = true;
  }
  int unit = geo_key(tiff, GeoKey::VerticalUnits);
  if (unit == 0 && metres_in(geo_key(tiff, GeoKey::LinearUnits)) != 1) {
    unit = geo_key(tiff, GeoKey::LinearUnits);
    samples.assumed.emplace_back("heights in feet, as its distances are (--height-range)");
  }
  for (float& value : samples.values.cells) value *= metres_in(unit);
}

}  // namespace

Samples read_geotiff(std::string_view bytes) {
  const Tiff tiff(bytes);
  Samples samples{read_values(tiff)};
  const std::optional<Georeference> frame = read_frame(tiff);
  const auto bits = tiff.field<uint16_t>(TIFFTAG_BITSPERSAMPLE);
  const auto format = tiff.field<uint16_t>(TIFFTAG_SAMPLEFORMAT);
  if (format == SAMPLEFORMAT_UINT && bits <= (frame ? 8 : 16)) {
    samples.white = static_cast<float>((1 << bits) - 1);
  } else {
    samples.is_in_metres = frame || format == SAMPLEFORMAT_INT;
  }
  if (frame) put_on_the_map(tiff, *frame, samples);
  return samples;
}

}  // namespace lowbeam
