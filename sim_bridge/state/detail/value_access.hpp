#pragma once

#include <sim_bridge/state/detail/schema.hpp>
#include <sim_bridge/state/value.hpp>
#include <uikit/core/result.hpp>

#include <string>
#include <string_view>

namespace sim_bridge::detail {

struct ValueAccess {
    /// `bytes` are exactly one checked value.
    static Value make(const Schema& schema, const Type& type, std::string_view bytes) noexcept {
        Value value;
        value.schema_ = &schema;
        value.type_ = &type;
        value.bytes_ = bytes;
        return value;
    }
    static Value root(const Schema& schema, std::string_view bytes) noexcept {
        return make(schema, schema.types[schema.root], bytes);
    }
    static const Schema& schema(const Value& value) noexcept { return *value.schema_; }
    static const Type& type(const Value& value) noexcept { return *value.type_; }
    /// What a filled optional holds; any other value as it is.
    static Value held(Value value) noexcept;
};

/// Steps through a value's parts, for walks that stop early or go through two values at once.
class Parts {
public:
    explicit Parts(const Value& parent) noexcept
        : parent_(ValueAccess::held(parent)), size_(parent_.size()) {}

    bool next(Part& part) noexcept;

private:
    Value take(const Member& member) noexcept;

    Value parent_;
    std::size_t size_;
    std::size_t index_ = 0;
    const char* at_ = nullptr;
};

/// The bytes of the value that `text` spells. See `Snapshot::with`.
uikit::Result<std::string> parse_value(const Value& old, std::string_view text);

}  // namespace sim_bridge::detail
