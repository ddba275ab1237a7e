#pragma once

#include <sim_bridge/state/fields.hpp>
#include <sim_bridge/state/value.hpp>
#include <uikit/core/result.hpp>

#include <bit>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Internal: the description of a declared type, for the kit's code that reads snapshots without it.
//
// The encoding: numbers are little-endian at their declared width. Text, lists and maps start with
// a 32-bit count, unless the list is an array. Optionals and variants start with one byte. An empty
// record is one zero byte, so that no value is empty.

namespace sim_bridge::detail {

static_assert(std::endian::native == std::endian::little, "sim_bridge needs a little-endian CPU");

using TypeIndex = std::uint32_t;
using Count = std::uint32_t;

template <class Number>
Number load(const char* bytes) noexcept {
    Number number{};
    std::memcpy(&number, bytes, sizeof number);
    return number;
}
/// From the front of `bytes`, which is long enough.
template <class Number>
Number load(std::string_view bytes) noexcept {
    return load<Number>(&bytes.front());
}

/// A field, an alternative, an enumerator, a list's element, or a map's key and then its row.
struct Member {
    std::string name{};
    TypeIndex type = 0;
    std::int64_t value = 0;  ///< Of an enumerator.

    SIM_BRIDGE_FIELDS(Member, name, type, value)
};

struct Type {
    Kind kind = Kind::record;
    std::string name{};
    std::uint32_t size = 0;  ///< The bytes of every value, or 0 when that varies.
    bool is_signed = false;
    std::int64_t scale = 1;  ///< An integer stands for itself divided by this.
    Count count = 0;         ///< Of an array; 0 for a list that stores its own.
    std::vector<Member> members{};
    bool unordered = false;  ///< Stored sorted, so a restore loses its order. Files do not say.

    SIM_BRIDGE_FIELDS_EXCEPT(Type, (unordered), kind, name, size, is_signed, scale, count, members)
};

/// All that is needed to read a snapshot's bytes without the code that wrote them.
struct Schema {
    std::vector<Type> types;
    TypeIndex root = 0;

    [[nodiscard]] const Type& of(const Member& member) const { return types[member.type]; }
    /// `bytes` are one checked value of the root type.
    [[nodiscard]] Value view(std::string_view bytes) const noexcept {
        return {*this, types[root], bytes};
    }
    /// Refuses a schema from a file that could lead a reader astray.
    uikit::Result<> after_restore() const;

    SIM_BRIDGE_FIELDS(Schema, types, root)
};

inline constexpr int max_depth = 200;

/// Whether `bytes` are exactly one value of the root type. Every other reader relies on this.
uikit::Result<> check_bytes(const Schema& schema, std::string_view bytes);
/// Refuses bytes of one layout for a reader of another, naming the first field that differs.
uikit::Result<> check_same_layout(const Schema& stored, const Schema& wanted);
/// As `check_same_layout`, but `wanted` may have more enumerators and alternatives at the end of
/// their lists, which changes the meaning of no stored byte.
uikit::Result<> check_grown_layout(const Schema& stored, const Schema& wanted);
/// The end of the checked value that starts at `at`.
const char* skip(const Schema& schema, const Type& type, const char* at) noexcept;
inline std::string_view characters(const Value& text) {
    return text.held().bytes().substr(sizeof(Count));
}
/// An integer's or enum's bytes, widened by their sign.
std::int64_t load_integer(const Type& type, const char* at) noexcept;

/// The `EntityRef::id` of the entity that has this id.
std::uint64_t id_number(const Value& id) noexcept;
/// The type that a path leads to, whatever rows there are. A failure names the likely field.
uikit::Result<const Type*> type_at(const Schema& schema, const Type& from, std::string_view path);
/// The bytes of the value that `text` spells, in the type of `old`. See `Snapshot::with`.
uikit::Result<std::string> parse_value(const Value& old, std::string_view text);
/// The unordered containers that have more than one entry. One path stands for a field in all rows.
std::vector<std::string> unordered_paths(const Value& root);
/// The names of a tuple's fields: "0, 1, 2".
std::string numbered_names(std::size_t count);
/// XXH3-64.
std::uint64_t hash_bytes(std::string_view bytes) noexcept;

/// Steps through a value's parts, for walks that stop early or go through two values at once.
class Parts {
public:
    explicit Parts(const Value& parent) noexcept : parent_(parent.held()), size_(parent_.size()) {}

    bool next(Part& part) noexcept;

private:
    Value take(const Member& member, const FieldPlace& place) noexcept;

    Value parent_;
    std::size_t size_;
    std::size_t index_ = 0;
    const char* at_ = nullptr;
};

class SchemaBuilder {
public:
    using Describe = TypeIndex (*)(SchemaBuilder&);

    static std::shared_ptr<const Schema> build(Describe root);

    TypeIndex scalar(Kind kind, std::size_t size, bool is_signed = false);
    TypeIndex scaled(Describe integer, std::int64_t scale);
    /// Gives a number the name by which `Names::field` knows its type.
    TypeIndex named(TypeIndex number, std::string_view name);
    TypeIndex unordered(TypeIndex container);
    TypeIndex enumeration(Describe integer, std::string_view name, std::string_view names,
                          std::initializer_list<std::int64_t> values);
    TypeIndex container(Kind kind, std::initializer_list<Describe> members, std::size_t count = 0);
    /// `self` identifies the record, which lets it contain a list of itself.
    TypeIndex record(Describe self, std::size_t size, std::string_view name, std::string_view names,
                     std::initializer_list<Describe> fields);

private:
    TypeIndex add(Type type);

    Schema schema_;
    std::vector<std::pair<Describe, TypeIndex>> records_;
};

}  // namespace sim_bridge::detail
