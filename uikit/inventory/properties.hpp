#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// Threads: plain values, which any thread may use.

namespace uikit {

/// The game's own values, by name: an item's extra columns, or what sets one sword apart.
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

    /// Adds the value, or replaces the one of that name.
    Properties& set(std::string_view name, Value value);
    /// Null when there is none. Failing an exact match, the case of ASCII letters does not matter.
    [[nodiscard]] const Value* find(std::string_view name) const noexcept;

    /// Each gives `fallback` when the value is absent or of another kind. Text that spells a
    /// number, `true` or `false` counts as one, so a CSV column needs no declared type.
    [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t fallback = 0) const;
    [[nodiscard]] double number(std::string_view name, double fallback = 0) const;
    [[nodiscard]] bool boolean(std::string_view name, bool fallback = false) const;
    [[nodiscard]] std::string_view text(std::string_view name,
                                        std::string_view fallback = {}) const noexcept;

    /// In the order of their names.
    [[nodiscard]] auto begin() const noexcept { return properties_.begin(); }
    [[nodiscard]] auto end() const noexcept { return properties_.end(); }
    [[nodiscard]] bool empty() const noexcept { return properties_.empty(); }

    friend bool operator==(const Properties&, const Properties&) = default;

private:
    std::vector<Property> properties_;
};

/// A value as a tooltip would show it.
[[nodiscard]] std::string to_string(const Properties::Value& value);

}  // namespace uikit
