#include "app/save_keeper.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "core/files.hpp"

namespace lowbeam {
namespace {

constexpr double settings_wait_s = 1;
constexpr double between_syncs_s = 10;
constexpr int max_slots = 20;

std::string slot_name(int slot) {
  return slot == 1 ? "save.json" : std::format("save-{}.json", slot);
}

std::string previous_of(const std::string& name) { return "previous-" + name; }

}  // namespace

SaveKeeper::SaveKeeper(Storage& storage) : storage_(&storage) { sync(); }

std::string SaveKeeper::setting(const std::string& name) const {
  return save_.settings.contains(name) ? save_.settings.at(name) : "";
}

const WorldProgress& SaveKeeper::progress_in(const std::string& world) const {
  static const WorldProgress none;
  return save_.worlds.contains(world) ? save_.worlds.at(world) : none;
}

void SaveKeeper::set(const std::string& name, const std::string& value) {
  if (setting(name) == value) return;
  save_.settings[name] = unsaved_settings_[name] = value;
  known_.reset();
  until_sync_s_ = std::min(until_sync_s_, settings_wait_s);
}

bool SaveKeeper::finish(const std::string& world, const std::string& mission, const Best& run) {
  std::map<std::string, Best>& bests = save_.worlds[world].bests;
  if (bests.contains(mission) && !run.beats(bests[mission])) return false;
  bests[mission] = run;
  known_.reset();
  sync();
  return true;
}

void SaveKeeper::find(const std::string& world, uint32_t collectible) {
  if (!save_.worlds[world].found.insert(collectible).second) return;
  known_.reset();
  sync();
}

void SaveKeeper::import_save(std::string_view json) {
  const Save imported = parse_save(json);
  Save merged = save_;
  merged.merge(imported);
  save_ = naming_errors("with your own save", [&] { return parse_save(write_save(merged)); });
  for (const auto& [name, value] : imported.settings) unsaved_settings_[name] = value;
  known_.reset();
  sync();
}

void SaveKeeper::advance(double dt_s) {
  until_sync_s_ -= dt_s;
  if (until_sync_s_ <= 0) sync();
}

// A save that cannot be read is left as it is, and the next slot is used. Should it become readable
// again, as after an upgrade, the later slots are still merged in.
SaveKeeper::Slot SaveKeeper::read_slots(Save& stored) {
  std::optional<Slot> usable;
  for (int number = 1; number <= max_slots; ++number) {
    Slot slot{slot_name(number), storage_->read(slot_name(number))};
    if (!slot.text && number > 1) return usable.value_or(slot);
    Save found;
    try {
      if (slot.text) found = parse_save(*slot.text);
      if (!usable) usable = slot;
    } catch (const NewerSaveError&) {
      tell(
          "Your save is from a newer Lowbeam, so it is left alone. What you win here is kept too.");
    } catch (const InputError&) {
      if (storage_->read(slot_name(number + 1))) continue;  // it was dealt with before
      std::string_view outcome = "You are starting afresh.";
      try {
        found = parse_save(storage_->read(previous_of(slot.name)).value_or(""));
        outcome = "You are going on from the copy before it.";
      } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the player is told
      }
      tell(std::format("Your save is damaged, and is left as it is in {}. {}",
                       storage_->describe(slot.name), outcome));
    }
    found.merge(stored);  // an earlier slot's settings stand
    stored = std::move(found);
  }
  if (!usable) throw std::runtime_error("too many saves there cannot be read");
  return *usable;
}

// A browser has no lock that a frame can wait for, so two tabs may write at once and one be lost.
// Merging again at the next sync puts that right.
void SaveKeeper::store() {
  if (known_ && storage_->read(known_->name) == known_->text) return;
  Save stored;
  Slot slot = read_slots(stored);
  save_.merge(stored);
  save_.merge({.settings = unsaved_settings_});
  const std::string text = write_save(save_);
  const bool is_blank = slot.name == slot_name(1) && save_ == Save{};
  if (text != slot.text && !is_blank) {
    if (slot.text) storage_->write(previous_of(slot.name), *slot.text);
    storage_->write(slot.name, text);
    slot.text = text;
  }
  unsaved_settings_.clear();
  known_ = std::move(slot);
}

void SaveKeeper::sync() {
  until_sync_s_ = between_syncs_s;
  try {
    storage_->alone([this] { store(); });
  } catch (const std::runtime_error& error) {
    tell(std::format("Your progress could not be saved: {}.", error.what()));
  }
}

void SaveKeeper::tell(std::string news) {
  if (told_.insert(news).second) news_ = std::move(news);
}

std::optional<std::string> SaveKeeper::take_news() { return std::exchange(news_, std::nullopt); }

}  // namespace lowbeam
