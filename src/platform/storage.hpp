#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace lowbeam {

// Texts that outlast the program, shared with every other running copy. Names are the game's own,
// and are fit to be files' names. Each call throws std::runtime_error, with a cause that a player
// can be told, if it fails.
class Storage {
 public:
  Storage() = default;
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;
  virtual ~Storage() = default;

  virtual std::optional<std::string> read(const std::string& name) = 0;
  // All or nothing: after a failure or a kill, the old text is whole.
  virtual void write(const std::string& name, const std::string& text) = 0;
  virtual void remove(const std::string& name) = 0;
  // Runs `work` while no other copy does, where the platform can see to that.
  virtual void alone(const std::function<void()>& work) { work(); }
  // Where `name` is, for messages.
  virtual std::string describe(const std::string& name) const { return name; }
};

// For drives that must neither read nor change the player's progress.
class MemoryStorage : public Storage {
 public:
  std::optional<std::string> read(const std::string& name) override {
    return texts.contains(name) ? std::optional(texts[name]) : std::nullopt;
  }
  void write(const std::string& name, const std::string& text) override { texts[name] = text; }
  void remove(const std::string& name) override { texts.erase(name); }

  std::map<std::string, std::string> texts;
};

// The platform's usual folder for a game's data, or the browser's local storage.
std::unique_ptr<Storage> open_storage();

}  // namespace lowbeam
