#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace uikit::detail {

/// The sort key of each of a view's items, of a type that only the caller knows.
class SortKeys {
public:
    SortKeys() = default;
    SortKeys(const SortKeys&) = delete;
    SortKeys& operator=(const SortKeys&) = delete;
    virtual ~SortKeys() = default;

    [[nodiscard]] virtual bool less(std::size_t a, std::size_t b) const = 0;
    /// Asks the host for the key of `item`.
    virtual void read(std::size_t item) = 0;

    // As the items' container changes.
    virtual void insert(std::size_t first, std::size_t count) = 0;
    virtual void erase(std::size_t first, std::size_t count) = 0;
    virtual void swap(std::size_t a, std::size_t b) = 0;
};

/// A `T` that points into nothing of the host's, whose items may move while the key is kept.
template <class T>
struct OwnedKey {
    using Type = std::conditional_t<std::is_convertible_v<T, std::string_view>, std::string, T>;
};
template <template <class...> class Tuple, class... Parts>
    requires requires { std::tuple_size<Tuple<Parts...>>::value; }
struct OwnedKey<Tuple<Parts...>> {
    using Type = Tuple<typename OwnedKey<std::decay_t<Parts>>::Type...>;
};

/// The key that is kept for what `F` returns.
template <class F, class Item>
using SortKey = typename OwnedKey<std::decay_t<std::invoke_result_t<F&, Item>>>::Type;

template <class F>
class SortKeysFrom final : public SortKeys {
public:
    explicit SortKeysFrom(F key_of) : key_of_(std::move(key_of)) {}

    [[nodiscard]] bool less(std::size_t a, std::size_t b) const override {
        return keys_[a] < keys_[b];
    }
    void read(std::size_t item) override { keys_[item] = static_cast<Key>(key_of_(item)); }
    void insert(std::size_t first, std::size_t count) override {
        keys_.insert(at(first), count, Key{});
    }
    void erase(std::size_t first, std::size_t count) override {
        keys_.erase(at(first), at(first + count));
    }
    void swap(std::size_t a, std::size_t b) override {
        using std::swap;
        swap(keys_[a], keys_[b]);
    }

private:
    using Key = SortKey<F, std::size_t>;

    auto at(std::size_t item) { return keys_.begin() + static_cast<std::ptrdiff_t>(item); }

    F key_of_;
    std::vector<Key> keys_;
};

}  // namespace uikit::detail
