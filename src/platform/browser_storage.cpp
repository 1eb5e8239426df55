#include <cstdlib>
#include <stdexcept>

#include <emscripten/em_js.h>

#include "platform/storage.hpp"

// clang-format off
EM_JS_DEPS(storage, "$stringToNewUTF8,$UTF8ToString")

// Null if there is none, or if the page may not use storage; a write then says why.
EM_JS(char*, read_local_storage, (const char* name), {
  try {
    const text = localStorage.getItem(`lowbeam/${UTF8ToString(name)}`);
    return text === null ? 0 : stringToNewUTF8(text);
  } catch {
    return 0;
  }
})

// A null `text` removes it. Returns 0, or 1 if storage is full, or 2 if it is switched off.
EM_JS(int, write_local_storage, (const char* name, const char* text), {
  const key = `lowbeam/${UTF8ToString(name)}`;
  try {
    text ? localStorage.setItem(key, UTF8ToString(text)) : localStorage.removeItem(key);
    return 0;
  } catch (error) {
    return error.name === 'QuotaExceededError' ? 1 : 2;
  }
})
// clang-format on

namespace lowbeam {
namespace {

class LocalStorage final : public Storage {
 public:
  std::optional<std::string> read(const std::string& name) override {
    const std::unique_ptr<char, void (*)(void*)> text(read_local_storage(name.c_str()), std::free);
    return text ? std::optional<std::string>(text.get()) : std::nullopt;
  }
  void write(const std::string& name, const std::string& text) override {
    store(name, text.c_str());
  }
  void remove(const std::string& name) override { store(name, nullptr); }

 private:
  static void store(const std::string& name, const char* text) {
    if (const int failure = write_local_storage(name.c_str(), text); failure != 0) {
      throw std::runtime_error(failure == 1 ? "the browser's storage is full"
                                            : "the browser's storage is switched off");
    }
  }
};

}  // namespace

std::unique_ptr<Storage> open_storage() { return std::make_unique<LocalStorage>(); }

}  // namespace lowbeam
