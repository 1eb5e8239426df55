#include "import/native_archive.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#define ZLIB_CONST
#include <zlib.h>

#include "core/error.hpp"

namespace lowbeam {
namespace {

constexpr int gzip_window_bits = 16 + MAX_WBITS;
constexpr int bare_window_bits = -MAX_WBITS;

[[noreturn]] void refuse_damage() { throw InputError("the archive is damaged or cut off"); }

[[noreturn]] void refuse_size(size_t max_bytes) {
  throw InputError("it unpacks to more than the limit of {} MiB", max_bytes >> 20);
}

std::string inflated(std::string_view packed, int window_bits, size_t max_bytes) {
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                  .avail_in = static_cast<uInt>(packed.size())};
  if (inflateInit2(&stream, window_bits) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
  std::string bytes;
  std::array<char, 1 << 16> some{};
  for (int state = Z_OK; state != Z_STREAM_END || stream.avail_in > 0;) {
    if (state == Z_STREAM_END) inflateReset(&stream);  // a gzip file may have several members
    stream.next_out = reinterpret_cast<Bytef*>(some.data());
    stream.avail_out = some.size();
    state = inflate(&stream, Z_NO_FLUSH);
    if (state != Z_OK && state != Z_STREAM_END) refuse_damage();
    const size_t count = some.size() - stream.avail_out;
    if (bytes.size() + count > max_bytes) refuse_size(max_bytes);
    bytes.append(some.data(), count);
  }
  return bytes;
}

std::string_view part_of(std::string_view bytes, size_t offset, size_t count) {
  if (offset > bytes.size() || count > bytes.size() - offset) refuse_damage();
  return bytes.substr(offset, count);
}

// With its low byte first.
size_t number_at(std::string_view bytes, size_t offset, size_t count) {
  const std::string_view digits = part_of(bytes, offset, count);
  size_t number = 0;
  for (size_t i = 0; i < count; ++i) number |= size_t{static_cast<uint8_t>(digits[i])} << (8 * i);
  return number;
}

// The offsets are those of PKWARE's APPNOTE, section 4.3.
NamedFile unzip(std::string_view zip, size_t max_bytes) {
  const size_t end = zip.rfind("PK\5\6");
  if (end == std::string_view::npos) refuse_damage();
  if (const size_t count = number_at(zip, end + 10, 2); count != 1) {
    throw InputError("it is a zip archive of {} files; unpack it first", count);
  }
  const size_t entry = number_at(zip, end + 16, 4);
  const size_t method = number_at(zip, entry + 10, 2);
  if (method != 0 && method != Z_DEFLATED) {
    throw InputError("it is a zip archive of an unusual kind; unpack it first");
  }
  if (number_at(zip, entry + 24, 4) > max_bytes) refuse_size(max_bytes);
  const std::string_view packed = part_of(zip, 30 + number_at(zip, 26, 2) + number_at(zip, 28, 2),
                                          number_at(zip, entry + 20, 4));
  const std::string_view name = part_of(zip, 30, number_at(zip, 26, 2));
  NamedFile file{std::string(name.substr(name.rfind('/') + 1)),
                 method == 0 ? std::string(packed) : inflated(packed, bare_window_bits, max_bytes)};
  if (crc32_z(0, reinterpret_cast<const Bytef*>(file.bytes.data()), file.bytes.size()) !=
      number_at(zip, entry + 16, 4)) {
    refuse_damage();
  }
  return file;
}

}  // namespace

NamedFile unpack_archive(const NamedFile& archive, size_t max_bytes) {
  if (archive.bytes.starts_with("PK")) return unzip(archive.bytes, max_bytes);
  return {archive.name.substr(0, archive.name.rfind('.')),
          inflated(archive.bytes, gzip_window_bits, max_bytes)};
}

}  // namespace lowbeam
