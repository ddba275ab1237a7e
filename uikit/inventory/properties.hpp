#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace uikit {

namespace detail {
struct PropertySource;
}

/// The game's own values, by name: an item's extra columns, or what sets one sword apart. Any
/// number of threads may read a `Properties` while none changes it.
///
///     uikit::Properties rolled{{"attack", 12}, {"maker", "Ada"}};
class Properties {
public:
    using Value = std::variant<std::int64_t, double, bool, std::string>;
    struct Property {
        std::string name;
        Value value;

        friend bool operator==(const Property&, const Property&) = default;
    };

    Properties() = default;
    Properties(std::initializer_list<Property> properties);
    /// For the kit's loader of item tables.
    explicit Properties(std::shared_ptr<const detail::PropertySource> source) noexcept
        : source_(std::move(source)) {}

    /// Adds a value, or replaces the one with exactly this name.
    Properties& set(std::string_view name, Value value);
    /// The value as it is stored, or null. Failing an exact match, names are compared as a table's
    /// headings are: ASCII case, spaces, `_` and `-` do not matter.
    [[nodiscard]] const Value* find(std::string_view name) const noexcept;

    /// A value as a table's integer column would read it, such as `1500`, `1500.0` or `1 500`. An
    /// absent value gives `fallback`. So does one that is no whole number, which is also reported
    /// to the assert hook with the item, the column and the text.
    [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t fallback = 0) const;
    /// Like `integer`, for a number such as `1.5`, `1,5` or `15%`.
    [[nodiscard]] double number(std::string_view name, double fallback = 0) const;
    /// Like `integer`, for a flag such as `true`, `yes` or `1`.
    [[nodiscard]] bool boolean(std::string_view name, bool fallback = false) const;
    /// Any value as text, valid until the next `set`. An absent value gives `fallback`. So does a
    /// spreadsheet's error such as `#REF!`, which is also reported.
    [[nodiscard]] std::string_view text(std::string_view name,
                                        std::string_view fallback = {}) const;

    /// Each `Property`, in the order of their names.
    [[nodiscard]] auto begin() const noexcept { return properties_.begin(); }
    [[nodiscard]] auto end() const noexcept { return properties_.end(); }
    [[nodiscard]] bool empty() const noexcept { return properties_.empty(); }

    friend bool operator==(const Properties& a, const Properties& b) {
        return a.properties_ == b.properties_;
    }

private:
    [[nodiscard]] const Property* named(std::string_view name) const noexcept;
    [[nodiscard]] std::string_view text_of(const Property& property) const noexcept;

    std::vector<Property> properties_;
    std::vector<std::string> spellings_;  // beside each property that is not text
    std::shared_ptr<const detail::PropertySource> source_;
};

/// A value as a tooltip would show it.
[[nodiscard]] std::string to_string(const Properties::Value& value);

}  // namespace uikit
