#pragma once

#include <format>
#include <map>
#include <string>
#include <vector>

namespace lowbeam::osm {

// Causes, each with how often it came up and the first few objects that it came up for.
class Notes {
 public:
  void add(const std::string& cause, std::string_view kind, int64_t id) {
    constexpr size_t most_named = 3;
    Note& note = notes_[cause];
    if (++note.count > most_named + 1) return;
    note.names += note.count > 1 ? ", " : "";
    note.names += note.count > most_named ? "and more" : std::format("{} {}", kind, id);
  }

  std::vector<std::string> lines() const {
    std::vector<std::string> lines;
    lines.reserve(notes_.size());
    for (const auto& [cause, note] : notes_) {
      lines.push_back(std::format("{}: {} ({})", cause, note.count, note.names));
    }
    return lines;
  }

 private:
  struct Note {
    size_t count = 0;
    std::string names;
  };

  std::map<std::string, Note> notes_;
};

}  // namespace lowbeam::osm
