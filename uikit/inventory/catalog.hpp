#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/core/id.hpp>
#include <uikit/core/result.hpp>
#include <uikit/events/subscription.hpp>
#include <uikit/inventory/shared_properties.hpp>
#include <uikit/text/translator.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace uikit {

namespace detail {

class FrozenCatalog;
class InventoryState;

/// A step of a reload. Every inventory of the catalog takes one before any takes the next.
struct CatalogReload {
    enum class Step { ask, apply, notify };

    Step step = Step::ask;
    bool* is_refused = nullptr;  ///< Set, when asked, by an inventory that cannot change now.
};

}  // namespace detail

/// A number of items.
using Count = std::int64_t;
/// As a limit, no limit. As an amount to move, all there is.
inline constexpr Count unlimited = INT64_MAX;

/// The definition of one kind of item. The items that someone owns are entries of a `Bag`.
struct Item {
    std::string key{};   ///< The item's id in tables and saves. An integer id is its digits.
    std::string name{};  ///< The name to show. An empty name becomes the key.
    std::string icon{};  ///< Whatever the game finds the item's texture by.
    std::string category{};
    std::string description{};
    std::string keywords{};  ///< Other spellings that a search finds it by, such as its pinyin.
    Count stack_limit = unlimited;  ///< The most that one slot holds, from 1.
    double weight = 0;              ///< The weight of one, up to 10^9, exact to a millionth.
    Count price = 0;                ///< The price of one, from 0.
    Properties properties{};        ///< The game's own columns.
};

/// Names an item of a `Catalog`. An id from another table never names an item with another key.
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
    /// What the items get, when they are given. When a recipe takes them, what their stacks must
    /// have, beside any others.
    SharedProperties properties{};

    friend bool operator==(const Amount&, const Amount&) = default;
};

/// Every item that the game defines. Inventories share the items, so a catalog may be moved or
/// destroyed before them.
///
/// Threads: any number may read a catalog while none adds or assigns to it.
class Catalog {
public:
    Catalog();
    Catalog(Catalog&& other) noexcept = default;
    /// Replaces the items. While an inventory uses this catalog, it reloads them by key instead: an
    /// item keeps its id and takes its new definition, and new items are added at the end. The
    /// stacks of an item that `other` lacks wait in `Inventory::kept_aside()` or
    /// `ServerBag::unknown_items()`, and those of an item that it gains come out of them, as one
    /// change set. A stack over a lowered limit stays whole until the next load. Ids that `other`
    /// gave out are not this catalog's: find their items again by key. Inside a rule or a filter
    /// this is a mistake, and changes nothing.
    Catalog& operator=(Catalog&& other) noexcept;
    ~Catalog();

    /// Refuses an empty or repeated key, and numbers outside their ranges.
    /// References to the other items stay valid.
    Result<ItemId> add(Item item);

    /// The item with this key, or no id. O(1).
    [[nodiscard]] ItemId find(std::string_view key) const;
    [[nodiscard]] ItemId find(std::int64_t key) const { return find(std::to_string(key)); }
    /// Whether the id names an item of this catalog.
    [[nodiscard]] bool contains(ItemId item) const noexcept;
    /// The item's definition, or its last one if a reload has dropped it. Any other unknown id is
    /// a mistake, and gives a blank item.
    const Item& operator[](ItemId item) const;

    /// Every item, in the order of the ids' `index`, which counts from 0 as items are added and
    /// skips those that a reload has dropped. The span is valid until the catalog changes.
    [[nodiscard]] std::span<const ItemId> items() const noexcept;
    [[nodiscard]] std::size_t size() const noexcept { return items().size(); }

    /// Every category, in the order of first use, with "" if an item has none. A reload drops
    /// none, so their positions last. The span is valid until the catalog changes.
    [[nodiscard]] std::span<const std::string> categories() const noexcept;
    /// The position of the item's category in `categories()`. An unknown id is a mistake, and
    /// gives 0. O(1).
    [[nodiscard]] std::size_t category_of(ItemId item) const;
    /// The position of a category in `categories()`, if it is there.
    [[nodiscard]] std::optional<std::size_t> find_category(std::string_view category) const;

private:
    friend class detail::FrozenCatalog;
    friend class detail::InventoryState;
    /// An inventory's handle to the items of `shared`.
    Catalog(const Catalog& shared, Callback<void(const detail::CatalogReload&)> on_reload);
    /// Whether the id names an item that is here, or was before a reload.
    [[nodiscard]] bool has_defined(ItemId item) const noexcept;

    struct State;
    std::shared_ptr<State> state_;
    Subscription reloads_;
};

}  // namespace uikit
