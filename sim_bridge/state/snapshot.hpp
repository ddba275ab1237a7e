#pragma once

#include <sim_bridge/state/detail/state_type.hpp>
#include <sim_bridge/state/fields.hpp>
#include <sim_bridge/state/value.hpp>
#include <uikit/core/result.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

/// Compile a big state's snapshot code once. Write `SIM_BRIDGE_EXTERN_STATE` after the type, at
/// global scope, and `SIM_BRIDGE_COMPILE_STATE` in one source file.
#define SIM_BRIDGE_EXTERN_STATE(...) SIM_BRIDGE_DETAIL_STATE(extern template, __VA_ARGS__)
#define SIM_BRIDGE_COMPILE_STATE(...) SIM_BRIDGE_DETAIL_STATE(template, __VA_ARGS__)
#define SIM_BRIDGE_DETAIL_STATE(how, ...)                                                       \
    how const sim_bridge::detail::StateWriter& sim_bridge::detail::state_writer<__VA_ARGS__>(); \
    how const sim_bridge::detail::StateType& sim_bridge::detail::state_type<__VA_ARGS__>()

namespace sim_bridge {

/// A copy of a value's declared fields, in fixed width and byte order and with their names. It is
/// the same on every platform, and can be read without the type that it came from. Any number of
/// threads may read a snapshot while none changes it.
class Snapshot {
public:
    /// An empty snapshot, which converts to false.
    Snapshot() = default;
    template <class T>
    static Snapshot of(const T& value) {
        Snapshot snapshot;
        snapshot.capture(value);
        return snapshot;
    }

    /// Replaces the contents with the fields of `value`. Allocates only to grow, or to sort an
    /// unordered container.
    template <class T>
    void capture(const T& value) {
        capture(detail::state_writer<T>(), &value);
    }

    /// Sets every declared field of `value`. Fails, leaving them as they were, when the snapshot
    /// has other fields than `T` or an `after_restore` refuses.
    template <class T>
    uikit::Result<> restore(T& value) const {
        return restore(detail::state_type<T>(), &value);
    }

    explicit operator bool() const noexcept { return schema_ != nullptr; }
    [[nodiscard]] std::string_view bytes() const noexcept { return bytes_; }
    /// XXH3-64 of `bytes()`, computed on each call.
    [[nodiscard]] std::uint64_t hash() const noexcept;

    /// The whole value, or the part at a path such as `units[3:1].position.x`. The value is valid
    /// until the snapshot changes or moves.
    [[nodiscard]] Value root() const noexcept;
    [[nodiscard]] Value find(std::string_view path) const { return root().find(path); }

    /// A copy in which the value at `path` is what `text` says, written as `Value::to_string`
    /// would. An optional also takes `none`, and a variant the name of an alternative, which starts
    /// zeroed. A list takes its new length.
    [[nodiscard]] uikit::Result<Snapshot> with(std::string_view path, std::string_view text) const;

    friend bool operator==(const Snapshot& a, const Snapshot& b) noexcept {
        return a.bytes_ == b.bytes_;
    }

    // For the kit's own code. `bytes` are what `check_bytes` accepts for the schema.
    Snapshot(std::shared_ptr<const detail::Schema> schema, std::string_view bytes)
        : schema_(std::move(schema)), bytes_(bytes) {}
    void assign_bytes(std::string_view bytes) { bytes_ = bytes; }
    [[nodiscard]] const std::shared_ptr<const detail::Schema>& schema() const noexcept {
        return schema_;
    }

private:
    void capture(const detail::StateWriter& type, const void* value);
    uikit::Result<> restore(const detail::StateType& type, void* value) const;

    std::shared_ptr<const detail::Schema> schema_;
    std::string bytes_;
};

/// The hash of a value's snapshot. To hash every tick without allocating, keep a `Snapshot`.
template <class T>
[[nodiscard]] std::uint64_t hash_of(const T& value) {
    return Snapshot::of(value).hash();
}

/// A hash as 16 hexadecimal digits.
[[nodiscard]] std::string hash_text(std::uint64_t hash);

}  // namespace sim_bridge
