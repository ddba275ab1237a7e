#pragma once

#include <uikit/list/rows.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace uikit::detail {

/// A hash set of row keys. Each slot holds 64 neighbouring keys as bits, so millions of keys that
/// were numbered in order still fit in the processor's cache.
class KeySet {
public:
    explicit KeySet(std::pmr::memory_resource* memory) : slots_(memory) {}

    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] bool contains(RowKey key) const noexcept {
        return !empty() && (slots_[slot_of(key / 64)].bits & bit_of(key)) != 0;
    }

    void insert(RowKey key) {
        if (2 * used_slots_ >= slots_.size()) grow();
        Slot& slot = slot_for(key / 64);
        if (slot.group == no_group) ++used_slots_;
        if ((slot.bits & bit_of(key)) == 0) ++size_;
        slot = {key / 64, slot.bits | bit_of(key)};
    }
    /// Returns whether `key` was in the set.
    bool erase(RowKey key) noexcept {
        if (empty()) return false;
        Slot& slot = slot_for(key / 64);
        if ((slot.bits & bit_of(key)) == 0) return false;
        slot.bits &= ~bit_of(key);
        if (--size_ == 0) clear();
        return true;
    }
    void clear() noexcept {
        slots_.clear();
        size_ = used_slots_ = 0;
    }
    template <class F>
    void each(F visit) const {
        for (auto [group, bits] : slots_) {
            for (; bits != 0; bits &= bits - 1) {
                visit(group * 64 + static_cast<RowKey>(std::countr_zero(bits)));
            }
        }
    }

private:
    static constexpr RowKey no_group = no_key;
    static constexpr std::uint64_t scatter = 0x9E37'79B9'7F4A'7C15;
    struct Slot {
        RowKey group = no_group;  // a key divided by 64
        std::uint64_t bits = 0;
    };

    static std::uint64_t bit_of(RowKey key) noexcept { return std::uint64_t{1} << key % 64; }

    /// The slot of `group`, or the vacant one where it belongs.
    [[nodiscard]] std::size_t slot_of(RowKey group) const noexcept {
        const std::size_t mask = slots_.size() - 1;
        auto at =
            static_cast<std::size_t>(group * scatter >> std::countl_zero(std::uint64_t{mask}));
        while (slots_[at].group != group && slots_[at].group != no_group) at = (at + 1) & mask;
        return at;
    }
    Slot& slot_for(RowKey group) noexcept { return slots_[slot_of(group)]; }
    void grow() {
        if (slots_.empty()) return slots_.resize(16);
        std::pmr::vector<Slot> old(2 * slots_.size(), slots_.get_allocator());
        old.swap(slots_);
        for (const Slot& slot : old) {
            if (slot.group != no_group) slot_for(slot.group) = slot;
        }
    }

    std::pmr::vector<Slot> slots_;  // a power of two of them, at most half in use
    std::size_t used_slots_ = 0;
    std::size_t size_ = 0;
};

/// Rules out nearly every key that is not in a small set by one bit, where a look in the set would
/// be mispredicted.
class KeySieve {
public:
    explicit KeySieve(const KeySet& keys) {
        keys.each([this](RowKey key) {
            words_[bit_of(key) / 64] |= std::uint64_t{1} << bit_of(key) % 64;
        });
    }
    [[nodiscard]] bool may_hold(RowKey key) const noexcept {
        return (words_[bit_of(key) / 64] >> bit_of(key) % 64 & 1U) != 0;
    }

private:
    static std::size_t bit_of(RowKey key) noexcept {
        return static_cast<std::size_t>(key * 0x9E37'79B9'7F4A'7C15 >> 48U);
    }

    std::array<std::uint64_t, 1024> words_{};
};

}  // namespace uikit::detail
