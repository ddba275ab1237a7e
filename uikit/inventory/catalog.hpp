#pragma once

#include <uikit/core/id.hpp>
#include <uikit/core/result.hpp>
#include <uikit/core/translator.hpp>
#include <uikit/inventory/properties.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace uikit {

/// A number of items.
using Count = std::int64_t;
/// As a limit, no limit. As an amount to move, all there is.
inline constexpr Count unlimited = INT64_MAX;

/// What every apple has in common. The apples that someone owns are entries of a `Bag`.
struct Item {
    std::string key{};   ///< The id in tables and saves. An integer id is its digits.
    std::string name{};  ///< The key, if left empty.
    std::string icon{};  ///< Whatever the game finds its texture by.
    std::string category{};
    std::string description{};
    Count stack_limit = unlimited;  ///< From 1.
    double weight = 0;              ///< Of one, up to 10^9. Bags add it up in exact millionths.
    Count price = 0;                ///< From 0.
    Properties properties{};        ///< The game's own columns.
};

using ItemId = Id<Item>;

/// An item's name in a language such as "fr": its property `name_fr` if it has one, or else what
/// `tr` gives for its name and key. Allocates nothing, and is valid while the item and `tr` are.
[[nodiscard]] std::string_view name_of(const Item& item, const Translator& tr);
/// An item's description in a language such as "fr": as `name_of`, with `description_fr`.
[[nodiscard]] std::string_view description_of(const Item& item, const Translator& tr);

/// So many of one item.
struct Amount {
    ItemId item{};
    Count count = 1;

    friend bool operator==(const Amount&, const Amount&) = default;
};

/// Every item that the game defines. It only grows, and references to its items stay valid. Any
/// number of threads may read it while none adds.
class Catalog {
public:
    Catalog();
    Catalog(Catalog&& other) noexcept;
    Catalog& operator=(Catalog&& other) noexcept;
    ~Catalog();

    /// Refuses an empty or repeated key, and numbers outside their ranges.
    Result<ItemId> add(Item item);

    /// No id when there is no such item. O(1).
    [[nodiscard]] ItemId find(std::string_view key) const;
    [[nodiscard]] ItemId find(std::int64_t key) const;
    /// False for no id, and for the id of another catalog's item.
    [[nodiscard]] bool contains(ItemId item) const noexcept;
    /// The catalog must contain `item`.
    const Item& operator[](ItemId item) const;

    /// In the order they were added. An id's `index` is its position here. Valid until `add`.
    [[nodiscard]] std::span<const ItemId> items() const noexcept;
    [[nodiscard]] std::size_t size() const noexcept { return items().size(); }

    /// In the order they first appeared, with "" if an item has none. Valid until `add`.
    [[nodiscard]] std::span<const std::string> categories() const noexcept;
    /// Positions in `categories()`. O(1).
    [[nodiscard]] std::size_t category_of(ItemId item) const;
    [[nodiscard]] std::optional<std::size_t> find_category(std::string_view category) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace uikit
