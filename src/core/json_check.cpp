#include "core/json_check.hpp"

#include <set>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/user_text.hpp"

namespace lowbeam {
namespace {

using nlohmann::json;

constexpr size_t max_own_keys = 100;  // in one object; no format here has a third as many

void count(size_t& total, size_t limit, std::string_view things) {
  if (++total > limit) throw InputError("more than the limit of {} {}", limit, things);
}

class Check final : public json::json_sax_t {
 public:
  explicit Check(const JsonRules& rules) : rules_(rules) {}

  bool start_object(size_t /*size*/) override {
    count(objects_, rules_.max_objects, "objects");
    return enter();
  }
  bool start_array(size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(std::string& name) override {
    if (!rules_.is_own_format) return true;
    size_t keys = open_.back().size();
    count(keys, max_own_keys, "keys in one object");
    if (!open_.back().insert(lower_case(name)).second) {
      throw InputError("the key \"{}\" is given twice in one object", excerpt(name));
    }
    return true;
  }

  bool parse_error(size_t /*byte*/, const std::string& /*token*/,
                   const json::exception& error) override {
    const std::string_view message = error.what();
    throw InputError("not valid JSON: {}", excerpt(message.substr(message.find("] ") + 2), 200));
  }

  bool null() override { return add_value(); }
  bool boolean(bool /*value*/) override { return add_value(); }
  bool number_integer(int64_t /*value*/) override { return add_value(); }
  bool number_unsigned(uint64_t /*value*/) override { return add_value(); }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return add_value(); }
  bool string(std::string& /*value*/) override { return add_value(); }
  bool binary(json::binary_t& /*value*/) override { return add_value(); }

 private:
  bool add_value() {
    count(values_, rules_.max_values, "values");
    return true;
  }

  bool enter() {
    if (open_.size() == rules_.max_depth) {
      throw InputError("nested more than {} levels deep", rules_.max_depth);
    }
    open_.emplace_back();
    return add_value();
  }

  bool leave() {
    open_.pop_back();
    return true;
  }

  JsonRules rules_;
  std::vector<std::set<std::string>> open_;  // the keys seen at each open level
  size_t values_ = 0;
  size_t objects_ = 0;
};

}  // namespace

void check_json(std::string_view text, const JsonRules& rules) {
  refuse_utf16(text);
  Check check(rules);
  json::sax_parse(text, &check, json::input_format_t::json, true, rules.is_own_format);
}

}  // namespace lowbeam
