#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <string_view>
#include <utility>
#include <vector>

namespace uikit::detail {

/// A node's place in its graph's arrays: the `index` of its id.
using DotSlot = std::uint32_t;
inline constexpr DotSlot no_dot_slot = UINT32_MAX;

/// Appends to one of a graph's arrays. They grow by a quarter, since they are most of its memory.
template <class T>
void append_tightly(std::pmr::vector<T>& array, T element = T()) {
    if (array.size() == array.capacity()) array.reserve(array.size() + array.size() / 4 + 8);
    array.push_back(std::move(element));
}

/// A part that few nodes have. A part never moves, and a graph that has none pays nothing.
template <class Part>
class SideTable {
public:
    struct Delete {
        void operator()(Part* part) const noexcept {
            std::pmr::polymorphic_allocator<>(memory).delete_object(part);
        }
        std::pmr::memory_resource* memory;
    };
    using Owned = std::unique_ptr<Part, Delete>;

    explicit SideTable(std::pmr::memory_resource* memory) : parts_(memory) {}
    SideTable(const SideTable&) = delete;
    SideTable& operator=(const SideTable&) = delete;
    ~SideTable() { clear(); }

    [[nodiscard]] Part* find(DotSlot slot) const noexcept {
        return slot < parts_.size() ? parts_[slot] : nullptr;
    }
    /// The part of a node that is known to have one.
    Part& operator[](DotSlot slot) const noexcept { return *parts_[slot]; }
    /// The node's part, made from `arguments` if it has none.
    template <class... Arguments>
    Part& get(DotSlot slot, Arguments&&... arguments) {
        if (slot >= parts_.size()) parts_.resize(std::size_t{slot} + 1);
        if (parts_[slot] == nullptr) {
            parts_[slot] = parts_.get_allocator().template new_object<Part>(
                std::forward<Arguments>(arguments)...);
        }
        return *parts_[slot];
    }
    /// Takes the node's part, if any, out of the table.
    Owned take(DotSlot slot) noexcept {
        Part* part = slot < parts_.size() ? std::exchange(parts_[slot], nullptr) : nullptr;
        return {part, Delete{parts_.get_allocator().resource()}};
    }
    void clear() noexcept {
        for (DotSlot slot = 0; slot < parts_.size(); ++slot) take(slot);
    }

private:
    std::pmr::vector<Part*> parts_;
};

/// The start of a name, kept for a report without allocating.
class ShortName {
public:
    ShortName() = default;
    explicit ShortName(std::string_view name) noexcept
        : size_(static_cast<std::uint8_t>(name.copy(text_.data(), text_.size()))) {}
    [[nodiscard]] std::string_view view() const noexcept { return {text_.data(), size_}; }

private:
    std::array<char, 79> text_{};
    std::uint8_t size_ = 0;
};

}  // namespace uikit::detail
