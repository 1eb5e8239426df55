#pragma once

#include <cstddef>

#include "core/file_errands.hpp"

namespace lowbeam {

// What is in a gzip file, or in a zip archive of one file. Throws InputError.
NamedFile unpack_archive(const NamedFile& archive, size_t max_bytes);

}  // namespace lowbeam
