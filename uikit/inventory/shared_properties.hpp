#pragma once

#include <uikit/inventory/properties.hpp>

#include <initializer_list>
#include <utility>

namespace uikit {

/// A stack's own `Properties`, such as "bound" or an expiry time. They never change, so a copy is
/// one pointer, and any thread may read or drop its copy. Without any, this tests false and reads
/// as empty `Properties`.
///
///     trade.add(bag, potion, 20, {{"bound", true}});
///     const bool is_bound = entry.properties->boolean("bound");
class SharedProperties {
public:
    SharedProperties() noexcept = default;
    SharedProperties(Properties properties);  // NOLINT(google-explicit-constructor): the same value
    SharedProperties(std::initializer_list<Properties::Property> properties)
        : SharedProperties(Properties(properties)) {}
    SharedProperties(const SharedProperties& other) noexcept : block_(other.block_) {
        if (block_ != nullptr) retain();
    }
    SharedProperties(SharedProperties&& other) noexcept
        : block_(std::exchange(other.block_, nullptr)) {}
    SharedProperties& operator=(SharedProperties other) noexcept {
        std::swap(block_, other.block_);
        return *this;
    }
    ~SharedProperties() {
        if (block_ != nullptr) release();
    }

    explicit operator bool() const noexcept { return block_ != nullptr; }
    const Properties& operator*() const noexcept;
    const Properties* operator->() const noexcept { return &**this; }

    /// Whether the names, the values and their types are all the same: `1` is not `1.0`, and
    /// `{"bound", false}` is not the absence of "bound".
    friend bool operator==(const SharedProperties& a, const SharedProperties& b) {
        return a.block_ == b.block_ || *a == *b;
    }
    /// Orders by each name and value in turn, with no properties first.
    friend bool operator<(const SharedProperties& a, const SharedProperties& b) {
        return a.block_ != b.block_ && a.precedes(b);
    }

private:
    struct Block;
    void retain() const noexcept;
    void release() const noexcept;
    [[nodiscard]] bool precedes(const SharedProperties& other) const;

    Block* block_ = nullptr;
};

namespace detail {

/// False for NaN, which equals nothing, and for infinity, which no save can hold.
[[nodiscard]] bool has_finite_numbers(const SharedProperties& properties);

}  // namespace detail
}  // namespace uikit
