#include "app/build/shelf.hpp"

#include <array>
#include <format>
#include <stdexcept>

#include "core/random.hpp"
#include "core/text.hpp"

namespace lowbeam::build {
namespace {

std::string name_of(bool is_draft, int slot, std::string_view extension) {
  return std::format("{}-{}.{}", is_draft ? "draft" : "world", slot, extension);
}

}  // namespace

// A label is a stamp, a saved slot and its stamp, each followed by a space, and then the name.
std::optional<Kept> Shelf::label_of(bool is_draft, int slot) const {
  const std::optional<std::string> text = storage_->read(name_of(is_draft, slot, "label"));
  if (!text) return std::nullopt;
  std::string_view rest = *text;
  std::array<std::string_view, 3> words;
  for (std::string_view& word : words) {
    word = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(rest.size(), word.size() + 1));
  }
  Kept kept{is_draft,
            slot,
            std::string(rest.empty() ? "Unnamed world" : rest.substr(0, 64)),
            std::string(words[0]),
            0,
            std::string(words[2])};
  if (!read_within(words[1], kept.saved_slot, 0, max_saved)) kept.saved_slot = 0;
  return kept;
}

bool Shelf::still_holds(const Kept& kept) const {
  const std::optional<Kept> now = label_of(kept.is_draft, kept.slot);
  return now && now->stamp == kept.stamp;
}

std::vector<Kept> Shelf::list() const {
  std::vector<Kept> all;
  for (const bool is_draft : {true, false}) {
    for (int slot = 1; slot <= (is_draft ? max_drafts : max_saved); ++slot) {
      if (std::optional<Kept> kept = label_of(is_draft, slot)) all.push_back(std::move(*kept));
    }
  }
  return all;
}

std::vector<Kept> Shelf::take_unseen_drafts() {
  const std::string list_name = "drafts-offered.txt";
  std::vector<Kept> unseen;
  std::string stamps;
  const std::string offered = storage_->read(list_name).value_or("");
  for (int slot = 1; slot <= max_drafts; ++slot) {
    const std::optional<Kept> draft = label_of(true, slot);
    if (!draft) continue;
    stamps += draft->stamp + "\n";
    if (offered.find(draft->stamp) == std::string::npos) unseen.push_back(*draft);
  }
  if (!unseen.empty()) storage_->write(list_name, stamps);
  return unseen;
}

std::string Shelf::read(const Kept& kept) const {
  std::optional<std::string> text = storage_->read(name_of(kept.is_draft, kept.slot, "json"));
  if (!text) throw std::runtime_error("it is no longer there");
  return std::move(*text);
}

// The world goes first and its label second, so a label never stands for less than a whole world.
Kept Shelf::write(Kept kept, const std::string& text) {
  storage_->alone([&] {
    if (!still_holds(kept)) {
      const int most = kept.is_draft ? max_drafts : max_saved;
      for (kept.slot = 1; label_of(kept.is_draft, kept.slot); ++kept.slot) {
        if (kept.slot == most) throw std::runtime_error(std::format("{} are kept already", most));
      }
    }
    kept.stamp = std::format("{:x}", hash_bytes(std::as_bytes(std::span(text))));
    storage_->write(name_of(kept.is_draft, kept.slot, "json"), text);
    storage_->write(
        name_of(kept.is_draft, kept.slot, "label"),
        std::format("{} {} {} {}", kept.stamp, kept.saved_slot, kept.saved_stamp, kept.name));
  });
  return kept;
}

void Shelf::remove(const Kept& kept) {
  storage_->alone([&] {
    if (!still_holds(kept)) return;
    storage_->remove(name_of(kept.is_draft, kept.slot, "label"));
    storage_->remove(name_of(kept.is_draft, kept.slot, "json"));
  });
}

}  // namespace lowbeam::build
