#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/list/detail/item_set.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <string>
#include <string_view>
#include <vector>

namespace uikit::detail {

/// Whether `text` contains each of `words`, which have one space between them.
[[nodiscard]] bool contains_words(std::string_view text, std::string_view words) noexcept;

/// The folded texts of a view's items, end to end in pages of neighbouring items, so that a search
/// is a pass over plain bytes that can stop after any page.
class FoldedTexts {
public:
    /// The most bytes in one text, so that a page's offsets fit in 32 bits.
    static constexpr std::size_t longest_text = std::size_t{1} << 22;

    struct Query {
        std::string_view words;  ///< Folded, and at least one.
        bool narrows = false;    ///< Whether only the items that matched before can match.
    };
    struct Searched {
        std::size_t end;    ///< The item after the page.
        std::size_t steps;  ///< The work that it took.
    };

    explicit FoldedTexts(std::pmr::memory_resource* memory);

    [[nodiscard]] bool has(Item item) const noexcept { return current_.contains(item); }
    /// The text of an item that `has` one.
    [[nodiscard]] std::string_view text(Item item) const noexcept;
    /// Updates `matches` for the page that has `item`, of a container of `items`. It first asks
    /// `fold` for each text that the page lacks.
    Searched search(Item item, std::size_t items, const Query& query,
                    CallbackRef<std::string_view(Item)> fold, ItemSet& matches);

    void forget(Item item) { current_.set(item, false); }
    void forget_all() noexcept { current_.clear(); }

    // As the items' container changes.
    void insert(Item first, Item count);
    void erase(Item first, Item count);

private:
    static constexpr std::size_t page_size = 256;

    struct Page {
        [[nodiscard]] std::uint32_t start(std::size_t index) const noexcept {
            return index == 0 ? 0 : ends[index - 1];
        }
        [[nodiscard]] std::string_view text(std::size_t index) const noexcept {
            return {bytes.data() + start(index), ends[index] - start(index) - 1};
        }

        Item first;
        std::pmr::string bytes;                // each text, and a space after it
        std::pmr::vector<std::uint32_t> ends;  // one for each item, and at least one
    };

    /// The number of items that have a page.
    [[nodiscard]] std::size_t covered() const noexcept;
    [[nodiscard]] std::size_t page_of(Item item) const noexcept;
    void cover(std::size_t end);
    void add_pages(std::size_t items);
    void number_pages(std::size_t from) noexcept;
    void refold(Page& page, CallbackRef<std::string_view(Item)> fold);
    static void scan(const Page& page, std::string_view words, ItemSet& matches);

    std::pmr::vector<Page> pages_;
    ItemSet current_;  // the items whose texts are in their pages
    std::pmr::string new_bytes_;
    std::pmr::vector<std::uint32_t> new_ends_;
};

}  // namespace uikit::detail
