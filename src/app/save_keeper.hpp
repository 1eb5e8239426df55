#pragma once

#include <optional>

#include "game/save.hpp"
#include "platform/storage.hpp"

namespace lowbeam {

// Keeps the player's save in storage, which other tabs or running copies may be writing too. No
// failure of storage escapes it: the game goes on, and the player is told.
class SaveKeeper {
 public:
  // Loads the save. `storage` must outlive it.
  explicit SaveKeeper(Storage& storage);
  SaveKeeper(const SaveKeeper&) = delete;
  SaveKeeper& operator=(const SaveKeeper&) = delete;
  ~SaveKeeper() { sync(); }

  const Save& save() const { return save_; }
  // Empty if it was never set.
  std::string setting(const std::string& name) const;
  const WorldProgress& progress_in(const std::string& world) const;

  // Written within a second, so that a slider's drag is one write.
  void set(const std::string& name, const std::string& value);
  // These are written at once. Returns whether the run is the best so far.
  bool finish(const std::string& world, const std::string& mission, const Best& run);
  void find(const std::string& world, uint32_t collectible);
  // Merges an exported save into this one, so that nothing is lost. Throws InputError.
  void import_save(std::string_view json);
  std::string export_save() const { return write_save(save_); }

  // Once a frame. It writes what is due, and now and then takes in what other copies have written.
  void advance(double dt_s);
  // The same at once, as when the page is hidden.
  void sync();
  // A sentence for the player, once.
  std::optional<std::string> take_news();

 private:
  // The first place that holds a readable save or none.
  struct Slot {
    std::string name;
    std::optional<std::string> text;
  };

  Slot read_slots(Save& stored);
  void store();
  void tell(std::string news);

  Storage* storage_;
  Save save_;
  std::map<std::string, std::string> unsaved_settings_;
  std::optional<Slot> known_;  // what storage held when it last agreed with `save_`
  double until_sync_s_ = 0;
  std::set<std::string> told_;
  std::optional<std::string> news_;
};

}  // namespace lowbeam
