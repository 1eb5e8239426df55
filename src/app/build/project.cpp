#include "app/build/project.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "core/text.hpp"
#include "world/file_parts.hpp"

namespace lowbeam::build {
namespace {

// "My coast", or "My coast 2". The save knows a world by its name, so a changed one needs its own.
std::string fresh_name(const std::string& original, const Shelf& shelf) {
  constexpr std::string_view prefix = "My ";
  const bool keeps = original.starts_with(prefix) || original.size() + 6 > max_name_bytes;
  std::string stem = keeps ? original : std::string(prefix) + original;
  std::vector<Kept> taken;
  try {
    taken = shelf.list();
  } catch (const std::runtime_error&) {
    return stem;  // the first draft will say what is wrong
  }
  std::string name = stem;
  for (int number = 2;
       stem.size() + 3 <= max_name_bytes && std::ranges::count(taken, name, &Kept::name) > 0;
       ++number) {
    name = std::format("{} {}", stem, number);
  }
  return name;
}

}  // namespace

Project::Project(std::shared_ptr<const World> world, Storage& storage,
                 const std::optional<Kept>& source)
    : editor(std::move(world)), shelf_(storage), drafted_(editor.world()) {
  const WorldFile& file = editor.world()->file;
  editor.name = unchanged_name_ = drafted_name_ =
      source ? file.name : fresh_name(file.name, shelf_);
  if (source && source->is_draft) {
    draft_ = *source;
    saved_ = {.slot = source->saved_slot, .stamp = source->saved_stamp};
  } else {
    saved_ = source.value_or(Kept{});
    unchanged_ = file;
  }
}

bool Project::has_unsaved_work() const {
  return editor.name != unchanged_name_ || editor.world()->file != unchanged_;
}

bool Project::owns(const Kept& kept) const {
  const Kept& own = kept.is_draft ? draft_ : saved_;
  return kept.slot == own.slot && kept.stamp == own.stamp;
}

std::string Project::text() const {
  WorldFile file = editor.world()->file;
  file.name = editor.name;
  return write_world_file(file);
}

void Project::save() {
  saved_.name = editor.name;
  saved_ = shelf_.write(saved_, text());
  unchanged_ = editor.world()->file;
  unchanged_name_ = editor.name;
  drafted_.reset();
  keep_draft();
}

NamedFile Project::as_file() const {
  std::string stem;
  for (const char letter : lower_case(editor.name)) {
    const bool is_plain = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
    if (is_plain || (!stem.empty() && stem.back() != '-')) stem += is_plain ? letter : '-';
  }
  if (stem.ends_with('-')) stem.pop_back();
  return {(stem.empty() ? "world" : stem) + ".json", text()};
}

std::optional<std::string> Project::keep_draft() noexcept {
  if (drafted_.lock() == editor.world() && drafted_name_ == editor.name) return std::nullopt;
  try {
    drafted_ = editor.world();
    drafted_name_ = editor.name;
    if (has_unsaved_work()) {
      draft_ = shelf_.write(
          {true, draft_.slot, editor.name, draft_.stamp, saved_.slot, saved_.stamp}, text());
    } else if (draft_.slot != 0) {
      shelf_.remove(std::exchange(draft_, {.is_draft = true}));
    }
    has_failed_ = false;
  } catch (const std::exception& error) {
    if (std::exchange(has_failed_, true)) return std::nullopt;
    return std::string("No draft could be kept: ") + error.what() +
           ". Share it as a file from the menu, or it will be lost on closing.";
  }
  return std::nullopt;
}

}  // namespace lowbeam::build
