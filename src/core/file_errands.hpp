#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace lowbeam {

// Only narrows what a dialog lists. Whatever the player picks or drops is opened by its content.
enum class FileKind : uint8_t { World, Car, Replay, Save };

struct NamedFile {
  std::string name;  // with its extension, and no folder
  std::string bytes;
};

// What the game wants of its host, which takes these after each frame: a dialog natively, and a
// file picker or a download in the page. The player may cancel either, so nothing waits on them.
struct FileErrands {
  std::optional<FileKind> to_open;
  std::optional<NamedFile> to_keep;
};

}  // namespace lowbeam
