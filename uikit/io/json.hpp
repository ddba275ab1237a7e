#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace uikit::detail {

struct JsonTree;

enum class JsonKind : std::uint8_t { absent, null, boolean, number, string, array, object };

/// A view of one value of a `JsonDocument`, valid while that lives (it may be moved). No call on it
/// is a mistake: what is not there is an absent value, which converts to false.
class Json {
public:
    Json() = default;

    [[nodiscard]] JsonKind kind() const noexcept;
    explicit operator bool() const noexcept { return tree_ != nullptr; }
    [[nodiscard]] bool is_null() const noexcept { return kind() == JsonKind::null; }
    [[nodiscard]] bool is_number() const noexcept { return kind() == JsonKind::number; }
    [[nodiscard]] bool is_string() const noexcept { return kind() == JsonKind::string; }
    [[nodiscard]] bool is_array() const noexcept { return kind() == JsonKind::array; }
    [[nodiscard]] bool is_object() const noexcept { return kind() == JsonKind::object; }

    /// A string's contents, or a number, `true`, `false` or `null` as the file spells it.
    [[nodiscard]] std::string_view text() const noexcept;
    [[nodiscard]] std::optional<bool> boolean() const noexcept;
    /// Exact, never through a double. `3.0` and `1e3` are whole numbers too.
    [[nodiscard]] std::optional<std::int64_t> integer() const;
    [[nodiscard]] std::optional<std::uint64_t> unsigned_integer() const;
    [[nodiscard]] std::optional<double> number() const;

    /// How many elements or members there are. Iteration visits them in the file's order.
    [[nodiscard]] std::size_t size() const noexcept;
    class Iterator;
    [[nodiscard]] Iterator begin() const noexcept;
    [[nodiscard]] Iterator end() const noexcept;
    /// An object's member, found by walking them.
    [[nodiscard]] Json find(std::string_view name) const noexcept;
    /// This value's name in its object.
    [[nodiscard]] std::string_view key() const noexcept;

    /// File, line and column, and within them the path from the root: `skills[2].range`.
    [[nodiscard]] Place place() const;
    /// As `place`, but at a member's key.
    [[nodiscard]] Place key_place() const;
    [[nodiscard]] std::uint32_t line() const noexcept;
    [[nodiscard]] std::uint32_t column() const noexcept;

    /// For a message, after "found": `"abc"`, `12`, `null`, `an array`.
    [[nodiscard]] std::string describe() const;
    /// The value as JSON on one line.
    [[nodiscard]] std::string dump() const;

private:
    friend class JsonDocument;
    Json(const JsonTree* tree, std::uint32_t index) noexcept : tree_(tree), index_(index) {}

    const JsonTree* tree_ = nullptr;
    std::uint32_t index_ = 0;
};

class Json::Iterator {
public:
    Json operator*() const noexcept { return at_; }
    Iterator& operator++() noexcept;
    bool operator==(const Iterator& other) const noexcept { return at_.index_ == other.at_.index_; }

private:
    friend class Json;
    explicit Iterator(Json at) noexcept : at_(at) {}

    Json at_;
};

struct JsonLimits {
    std::uint64_t max_bytes = 256U << 20U;  ///< Never more than 2 GiB, whatever is asked.
    std::size_t max_depth = 64;
    std::size_t max_values = 20'000'000;  ///< Each takes 48 bytes.
};

/// Parsed JSON whose values know where they were written. `//` and `/* */` comments are allowed. A
/// key that is repeated in one object is an error. Copies share the values.
class JsonDocument {
public:
    /// `utf8` is text as `decode_text` gives it; `file` names it in messages. `progress` is told
    /// now and then how many bytes are done, and returns false to stop.
    static Result<JsonDocument> parse(std::string_view utf8, std::string_view file,
                                      const JsonLimits& limits = {},
                                      const Callback<bool(std::size_t)>& progress = {});

    [[nodiscard]] Json root() const noexcept { return {tree_.get(), 0}; }

private:
    explicit JsonDocument(std::shared_ptr<const JsonTree> tree) : tree_(std::move(tree)) {}

    std::shared_ptr<const JsonTree> tree_;
};

/// How a message's path goes on to the member `key`: `.range`, or `["a b"]` for an awkward name.
std::string json_path_step(std::string_view key);

/// `text` as a JSON string, quotes included. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

}  // namespace uikit::detail
