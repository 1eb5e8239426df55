#pragma once

#include <map>
#include <ranges>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/random.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace lowbeam {

// Changes a document's values rather than its bytes, so that most results get past the parser.
class JsonMutator {
 public:
  using Json = nlohmann::json;

  // A refusal such as "fog.gloom: expected a number from 0 to 1" gives away a key's bounds or
  // choices, which are then tried there. So no list of them is kept here to go stale.
  void learn_from(std::string_view refusal) {
    const size_t cause = refusal.find(": expected ");
    if (cause == std::string_view::npos) return;
    std::string_view key = refusal.substr(0, cause);
    key.remove_prefix(key.find_last_of(". ") + 1);
    std::vector<Json>& hints = hints_[std::string(key.substr(0, key.find('[')))];
    const auto add = [&](const Json& hint) {
      if (!hint.is_discarded() && hints.size() < 64 && std::ranges::count(hints, hint) == 0) {
        hints.push_back(hint);
      }
    };
    const std::string_view wanted = refusal.substr(cause, refusal.find(", found") - cause);
    const size_t choices = wanted.find("one of ");
    if (choices == std::string_view::npos) {
      for (const auto word : std::views::split(wanted, ' ')) add(parse({word.begin(), word.end()}));
      return;
    }
    for (const auto name : std::views::split(wanted.substr(choices + 6), ',')) {
      add(std::string(name.begin(), name.end()).substr(name.empty() ? 0 : 1));
    }
  }

  // Empty if `text` is not JSON.
  std::string mutate(std::string_view text, Random& random) {
    Json document = parse(text);
    if (!document.is_structured()) return {};
    for (uint32_t count = 1 + random.below(3); count > 0; --count) {
      const std::vector<Node> nodes = nodes_of(document);
      // By key first, or long lists of points would take nearly every turn.
      std::map<std::string, std::vector<Json*>> by_key;
      for (const Node& node : nodes) by_key[node.key].push_back(node.value);
      const auto& [key, alike] = random.chance(0.7f)
                                     ? *std::next(by_key.begin(), random.below(by_key.size()))
                                     : *by_key.find(pick(nodes, random).key);
      Json& value = *pick(alike, random);
      if (random.chance(0.25f) && !hints_[key].empty()) {
        if (value.is_primitive()) value = pick(hints_[key], random);
      } else if (random.chance(0.2f)) {
        value = Json(*(random.chance(0.8f) ? pick(alike, random) : pick(nodes, random).value));
      } else {
        change(value, random);
      }
    }
    return document.dump(-1, ' ', false, Json::error_handler_t::ignore);
  }

 private:
  struct Node {
    Json* value;
    std::string key;  // its own, or that of the list that holds it
  };

  static Json parse(std::string_view text) { return Json::parse(text, nullptr, false, true); }

  template <typename List>
  static const List::value_type& pick(const List& list, Random& random) {
    return list[random.below(list.size())];
  }

  static std::vector<Node> nodes_of(Json& document) {
    std::vector<Node> nodes{{&document, ""}};
    for (size_t i = 0; i < nodes.size(); ++i) {
      const Node parent = nodes[i];
      if (!parent.value->is_structured()) continue;
      for (const auto& item : parent.value->items()) {
        nodes.push_back({&item.value(), parent.value->is_object() ? item.key() : parent.key});
      }
    }
    return nodes;
  }

  static void change_number(Json& value, Random& random) {
    constexpr std::array odd{0.0,  1.0,   -1.0, 1e-40, 1e-4, 0.5, 65'536.0, 4'294'967'295.0,
                             1e38, -1e300};
    const auto old = value.get<double>();
    const std::array choices{pick(odd, random), old * random.between(0, 3), old + random.spread(2),
                             old + random.spread(60), -old};
    const double number = pick(choices, random);
    const bool stays_whole = value.is_number_integer() && std::abs(number) < 1e18;
    value = stays_whole && random.chance(0.9f) ? Json(std::llround(number)) : Json(number);
  }

  static void change(Json& value, Random& random) {
    if (value.is_number()) {
      change_number(value, random);
    } else if (value.is_boolean()) {
      value = !value.get<bool>();
    } else if (value.is_string()) {
      auto& text = value.get_ref<std::string&>();
      const size_t size = text.size();
      text.resize(size + 16);
      text.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(text.data()), size, text.size()));
    } else if (!value.empty()) {
      const auto item = std::next(value.begin(), random.below(value.size()));
      if (value.is_object() || random.chance(0.4f)) {
        value.erase(item);
      } else {
        value.insert(value.begin() + random.below(value.size() + 1), Json(*item));
      }
    }
  }

  std::map<std::string, std::vector<Json>> hints_;
};

}  // namespace lowbeam
