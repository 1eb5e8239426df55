#pragma once

#include <memory>

namespace lowbeam {

// A value that copies share until one of them is edited. `T` may be incomplete wherever this is
// only copied, compared or destroyed.
template <typename T>
class Shared {
 public:
  const T& operator*() const {
    static const T unset{};
    return value_ ? *value_ : unset;
  }
  const T* operator->() const { return &**this; }

  // The reference must not be kept past the next copy of this.
  T& edit() {
    if (value_.use_count() != 1) value_ = std::make_shared<T>(**this);
    return *value_;
  }

  bool is_set() const { return value_ != nullptr; }
  // Whether they are one and the same, which is more than being alike.
  bool operator==(const Shared&) const = default;

 private:
  std::shared_ptr<T> value_;
};

}  // namespace lowbeam
