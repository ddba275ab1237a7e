#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/list/detail/item_order.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <string>
#include <string_view>
#include <vector>

namespace uikit::detail {

/// The folded texts of a view's items, end to end in one block, so that a search is one pass over
/// plain bytes. `words` are folded too, with one space between them.
class FoldedTexts {
public:
    explicit FoldedTexts(std::pmr::memory_resource* memory);

    [[nodiscard]] bool has(Item item) const noexcept {
        return item < record_of_.size() && record_of_[item] != no_record;
    }
    /// The text of an item that `has` one.
    [[nodiscard]] std::string_view text(Item item) const noexcept {
        return record_text(record_of_[item]);
    }
    /// Whether the text of `item` contains every word.
    [[nodiscard]] bool matches(Item item, std::string_view words) const noexcept;
    /// Visits each item whose text contains every word. There must be at least one word.
    void each_match(std::string_view words, CallbackRef<void(Item)> visit) const;

    /// `item` must have no text.
    void add(Item item, std::string_view folded);
    void forget(Item item) noexcept;
    void clear() noexcept;

    // As the items' container changes.
    void insert(Item first, Item count);
    void erase(Item first, Item count) noexcept;
    void swap(Item a, Item b);

private:
    using Record = std::uint32_t;
    static constexpr Record no_record = ~Record{0};
    static constexpr Item no_item = ~Item{0};

    [[nodiscard]] std::string_view record_text(std::size_t record) const noexcept {
        return {bytes_.data() + starts_[record], starts_[record + 1] - starts_[record] - 1};
    }
    /// The record that holds the byte at `position`, which is not before the record `from`.
    [[nodiscard]] std::size_t record_at(std::size_t position, std::size_t from) const noexcept;
    void renumber_from(Item first) noexcept;
    void drop_forgotten() noexcept;

    std::pmr::string bytes_;                // each text, and a space after it
    std::pmr::vector<std::size_t> starts_;  // by record, and then the size
    std::pmr::vector<Item> items_;          // by record; `no_item` once it is forgotten
    std::pmr::vector<Record> record_of_;    // by item
    std::size_t forgotten_bytes_ = 0;
};

}  // namespace uikit::detail
