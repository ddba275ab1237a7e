#pragma once

#include <uikit/red_dot/detail/dot_slots.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <string_view>
#include <vector>

namespace uikit::detail {

/// Each node's name, and the node of each name. The hash table's chains run through the slots, so a
/// name takes 22 bytes beside its text, where a standard map takes 90.
class DotNames {
public:
    explicit DotNames(std::pmr::memory_resource* memory) : names_(memory), buckets_(memory) {}
    DotNames(const DotNames&) = delete;
    DotNames& operator=(const DotNames&) = delete;
    ~DotNames();

    /// `name` is new and not empty, and `slot` has no name.
    void add(DotSlot slot, std::string_view name);
    void remove(DotSlot slot) noexcept;

    [[nodiscard]] DotSlot find(std::string_view name) const noexcept;
    [[nodiscard]] std::string_view operator[](DotSlot slot) const noexcept {
        return {names_[slot].text, names_[slot].size};
    }
    [[nodiscard]] std::size_t size() const noexcept { return size_; }

private:
    struct Name {
        char* text = nullptr;
        std::uint32_t size = 0;
        DotSlot next = no_dot_slot;
    };

    [[nodiscard]] std::size_t bucket_of(std::string_view name) const noexcept;
    void chain(DotSlot slot) noexcept;
    void free_text(Name& name) noexcept;

    std::pmr::vector<Name> names_;
    std::pmr::vector<DotSlot> buckets_;  // a power of two of them
    std::size_t size_ = 0;
};

}  // namespace uikit::detail
