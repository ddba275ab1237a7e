#pragma once

#include <uikit/core/callback.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sim_bridge {

namespace detail {
struct Schema;
struct Type;

/// The field that a value is, or lies in through lists, maps and variants. Names are kept by field.
struct FieldPlace {
    static constexpr std::uint32_t key = 0xFFFF'FFFF;

    const Type* record = nullptr;  ///< Null outside any record.
    const char* record_bytes = nullptr;
    std::uint32_t field = 0;
    std::uint32_t element = 0;  ///< The position in the nearest list, or `key` for a map's key.
};
}  // namespace detail

/// The kind of a value in a snapshot. Files store these numbers.
enum class Kind : std::uint8_t {
    boolean,
    integer,  ///< Fixed-point numbers too.
    floating,
    enumeration,
    id,
    text,
    optional,
    list,
    map,
    record,
    variant,
};

struct Part;

/// A read-only view of something in a snapshot. Cheap to copy. The default one is absent: it has no
/// parts and no number, and its text is `absent`.
///
/// An optional that holds a value behaves as that value. A variant has one part, named after the
/// alternative that it holds.
class Value {
public:
    Value() = default;

    explicit operator bool() const noexcept { return type_ != nullptr; }
    /// The value's kind. An absent value and an empty optional give `Kind::optional`.
    [[nodiscard]] Kind kind() const noexcept;
    /// The encoded value. Two values of one type are equal when their bytes are.
    [[nodiscard]] std::string_view bytes() const noexcept { return bytes_; }

    /// How many fields, elements or rows the value has. O(1).
    [[nodiscard]] std::size_t size() const noexcept;
    /// Visits the fields, elements or rows in order. Allocates nothing.
    void each(uikit::CallbackRef<void(const Part&)> visit) const;
    /// The part at a path made of `.field`, `[index]` and `[key]`, a key being written as its
    /// `to_string()`. Absent if there is nothing. Linear in the bytes that come before it.
    [[nodiscard]] Value find(std::string_view path) const;

    /// A number, a bool or an enum as a double, and otherwise empty. Integers beyond 2^53 are
    /// rounded.
    [[nodiscard]] std::optional<double> number() const noexcept;
    /// The value as one line of text: `12`, `0.25`, `true`, `red`, `"text"`, `none`, `3:1` for
    /// an id, `{x: 1, y: 2}`, `[1, 2]`. Parts that start beyond `limit` bytes become `...`.
    [[nodiscard]] std::string to_string(std::size_t limit = 200) const;
    /// Appends what `to_string` gives to `out`, so that a caller can reuse its memory.
    void append_string(std::string& out, std::size_t limit = 200) const;
    /// The whole value as indented JSON. Enums, ids, map keys and floats that are not finite are
    /// strings, and a byte that is not UTF-8 is U+FFFD.
    [[nodiscard]] std::string to_json() const;

    /// What a filled optional holds. Any other value is returned as it is.
    [[nodiscard]] Value held() const noexcept;

    // For the kit's own code, on a value that is not absent. `bytes` are exactly one checked value.
    Value(const detail::Schema& schema, const detail::Type& type, std::string_view bytes,
          const detail::FieldPlace& place = {}) noexcept
        : schema_(&schema), type_(&type), bytes_(bytes), place_(place) {}
    [[nodiscard]] const detail::Schema& schema() const noexcept { return *schema_; }
    [[nodiscard]] const detail::Type& type() const noexcept { return *type_; }
    [[nodiscard]] const detail::FieldPlace& place() const noexcept { return place_; }

private:
    const detail::Schema* schema_ = nullptr;
    const detail::Type* type_ = nullptr;
    std::string_view bytes_;
    detail::FieldPlace place_;
};

/// A field of a record, an element of a list or a row of a map.
struct Part {
    std::size_t index = 0;
    std::string_view name{};  ///< The name of a field or an alternative.
    Value key{};              ///< The key of a map's row.
    Value value{};

    /// Extends the parent's path to this part.
    void append_to(std::string& path) const;
};

}  // namespace sim_bridge
