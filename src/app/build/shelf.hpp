#pragma once

#include <optional>
#include <string>
#include <vector>

#include "platform/storage.hpp"

namespace lowbeam::build {

// A world in storage: one that the player saved, or a draft of work that is not saved yet.
struct Kept {
  bool is_draft = false;
  int slot = 0;
  std::string name;
  std::string stamp;  // differs for each text that is written to the slot
  // Of the saved world that a draft began as; slot 0 for none.
  int saved_slot = 0;
  std::string saved_stamp;
};

// The player's worlds. Each has a numbered slot with a short label beside it, so there is no index
// to damage, and listing reads no world. Calls that write throw std::runtime_error, with a cause.
class Shelf {
 public:
  static constexpr int max_saved = 60;
  static constexpr int max_drafts = 20;

  // `storage` must outlive it.
  explicit Shelf(Storage& storage) : storage_(&storage) {}

  // Drafts first.
  std::vector<Kept> list() const;
  // Those that have changed since this was last called, by any run, so that each is offered once.
  std::vector<Kept> take_unseen_drafts();
  std::string read(const Kept& kept) const;
  // Replaces what `kept` stood for, and returns what stands for the new text. If another running
  // copy has changed that slot since, or it has none yet, a free one is taken, so nothing is lost.
  Kept write(Kept kept, const std::string& text);
  // Unless another copy has changed it since.
  void remove(const Kept& kept);

 private:
  std::optional<Kept> label_of(bool is_draft, int slot) const;
  bool still_holds(const Kept& kept) const;

  Storage* storage_;
};

}  // namespace lowbeam::build
