#include "platform/storage.hpp"

#include <cerrno>
#include <stdexcept>

#include <SDL3/SDL_error.h>
#include <SDL3/SDL_filesystem.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "platform/native_files.hpp"
#include "platform/native_reading.hpp"

namespace lowbeam {
namespace {

[[noreturn]] void fail(const std::string& action, const std::filesystem::path& path) {
  throw std::system_error(errno, std::generic_category(), action + " " + path.string());
}

// The system lets go of it if the program dies.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder)
      : handle_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (handle_ < 0) fail("cannot open", folder);
    flock(handle_, LOCK_EX);
  }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock() { close(handle_); }

 private:
  int handle_;
};

class FolderStorage final : public Storage {
 public:
  std::optional<std::string> read(const std::string& name) override {
    const std::filesystem::path path = folder() / name;
    if (!std::filesystem::exists(path)) return std::nullopt;
    return naming_errors(path.string(), [&] { return read_file(path, max_file_bytes); });
  }

  void write(const std::string& name, const std::string& text) override {
    write_file(folder() / name, text);
  }

  void remove(const std::string& name) override { std::filesystem::remove(folder() / name); }

  void alone(const std::function<void()>& work) override {
    const FolderLock lock(folder());
    work();
  }

  std::string describe(const std::string& name) const override { return folder() / name; }

 private:
  // SDL makes it if it is missing.
  static std::filesystem::path folder() {
    const std::unique_ptr<char, void (*)(void*)> path(SDL_GetPrefPath("", "lowbeam"), SDL_free);
    if (!path) throw std::runtime_error(SDL_GetError());
    return path.get();
  }
};

}  // namespace

std::unique_ptr<Storage> open_storage() { return std::make_unique<FolderStorage>(); }

}  // namespace lowbeam
