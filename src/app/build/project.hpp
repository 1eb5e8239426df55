#pragma once

#include "app/build/shelf.hpp"
#include "app/build/tool_bar.hpp"
#include "core/file_errands.hpp"
#include "game/build/editor.hpp"
#include "game/build/orbit_camera.hpp"

namespace lowbeam::build {

enum class Light : uint8_t { Day, Evening, Night };

// A world that is being built. It lasts while the player drives in it, so there is still undo
// afterwards, and it keeps a draft of whatever is not saved.
class Project {
 public:
  // `storage` must outlive it. `source` is what the world was read from, if it is on the shelf.
  Project(std::shared_ptr<const World> world, Storage& storage,
          const std::optional<Kept>& source = {});
  Project(const Project&) = delete;
  Project& operator=(const Project&) = delete;
  ~Project() { keep_draft(); }

  const std::string& name() const { return editor.name; }
  void rename(std::string name) { editor.name = std::move(name); }
  bool has_unsaved_work() const;
  bool is_on_shelf() const { return saved_.slot != 0; }
  bool owns(const Kept& kept) const;

  // Throws std::runtime_error, with a cause.
  void save();
  NamedFile as_file() const;
  // Brings the draft up to date, or removes it. Returns what to tell the player of a first failure.
  std::optional<std::string> keep_draft() noexcept;

  Editor editor;
  ToolBar bar;
  OrbitCamera camera{Vec3{0}, 0};
  Light light = Light::Day;
  Pose car;  // where it waits

 private:
  std::string text() const;

  Shelf shelf_;
  Kept saved_;
  Kept draft_{.is_draft = true};
  std::optional<WorldFile> unchanged_;  // as last saved or opened; a draft has never been either
  std::string unchanged_name_;
  std::weak_ptr<const World> drafted_;
  std::string drafted_name_;
  bool has_failed_ = false;
};

}  // namespace lowbeam::build
