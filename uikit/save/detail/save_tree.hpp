#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/core/result.hpp>

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>

namespace uikit::detail {

struct SaveMember;

/// A value of a `SaveTree`, which owns its text and its children.
struct SaveValue {
    enum class Type : std::uint8_t { null, flag, negative, whole, real, text, list, object };

    Type type = Type::null;
    std::uint32_t size = 0;  ///< Of a text, a list or an object.
    union {
        std::uint64_t bits = 0;  ///< Of a flag or an integer.
        double real;
        const char* first_byte;
        SaveValue* first_element;
        SaveMember* first_member;
    };

    // These three are empty for a value of another type.
    [[nodiscard]] std::string_view text() const noexcept {
        return type == Type::text ? std::string_view(first_byte, size) : std::string_view();
    }
    [[nodiscard]] std::span<SaveValue> elements() const noexcept {
        return type == Type::list ? std::span(first_element, size) : std::span<SaveValue>();
    }
    /// In the order of their keys.
    [[nodiscard]] std::span<SaveMember> members() const noexcept;

    /// An object's member, or null. O(log members).
    [[nodiscard]] const SaveValue* find(std::string_view key) const noexcept;
    [[nodiscard]] nlohmann::json to_json() const;
};

struct SaveMember {
    std::string_view key;
    SaveValue value;
};

/// Parsed JSON, at 16 bytes a value and with no allocation for each. A `nlohmann::json` of a large
/// save takes longer to build and to free than all the rest of a load.
class SaveTree {
public:
    /// Is told what part of the text is done, and returns false to stop.
    using Progress = CallbackRef<bool(float)>;

    /// Values are counted as commas and opening brackets. The code of an error is `too_large`,
    /// `cancelled` or `bad_data`. Of a key that is repeated, the last counts.
    static Result<SaveTree> parse(std::string_view utf8, std::uint64_t max_values,
                                  Progress progress);
    /// Fails on binary data.
    static Result<SaveTree> copy_of(const nlohmann::json& json);

    [[nodiscard]] const SaveValue& root() const noexcept { return root_; }
    /// Passes every key and text in `value` through `unescape_bytes`. It must not nest deeply.
    void restore_stray_bytes(SaveValue& value);

private:
    class Builder;

    std::string_view keep(std::string_view text);

    std::unique_ptr<std::pmr::monotonic_buffer_resource> memory_ =
        std::make_unique<std::pmr::monotonic_buffer_resource>(std::pmr::new_delete_resource());
    SaveValue root_;
};

}  // namespace uikit::detail
