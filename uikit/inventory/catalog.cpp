#include <uikit/inventory/catalog.hpp>

#include <uikit/core/fnv.hpp>
#include <uikit/core/message.hpp>

#include <deque>
#include <unordered_map>
#include <vector>

namespace uikit {
namespace {

std::string_view translated(const Item& item, std::string_view prefix, const std::string& source,
                            const Translator& tr) {
    detail::InlineString column;
    column.append(prefix);
    column.append(tr.language());
    const std::string_view own = item.properties.text(column.view());
    return own.empty() ? tr.translate(source.c_str(), item.key) : own;
}

}  // namespace

struct Catalog::State {
    std::deque<Item> items;  // never moved, so the maps can view their strings
    std::vector<ItemId> ids;
    std::vector<std::size_t> category_by_item;
    std::vector<std::string> categories;
    std::unordered_map<std::string_view, ItemId> by_key;
    std::unordered_map<std::string_view, std::size_t> by_category;
};

Catalog::Catalog() : state_(std::make_unique<State>()) {}
Catalog::Catalog(Catalog&&) noexcept = default;
Catalog& Catalog::operator=(Catalog&&) noexcept = default;
Catalog::~Catalog() = default;

Result<ItemId> Catalog::add(Item item) {
    const auto refuse = [&](const auto&... cause) {
        return Error({.within = "item " + detail::in_quotes(item.key)}, detail::concat(cause...));
    };
    if (item.key.empty()) return Error("an item needs an id");
    if (find(item.key)) return refuse("another item has this id");
    if (item.stack_limit < 1) {
        return refuse("the stack limit must be at least 1, not ", item.stack_limit);
    }
    if (item.price < 0) return refuse("the price must be at least 0, not ", item.price);
    if (!(item.weight >= 0 && item.weight <= 1e9)) {
        return refuse("the weight must be from 0 to 1000000000, not ", to_string(item.weight));
    }
    if (item.name.empty()) item.name = item.key;

    // With the key in the id, one kept from before a table was reloaded cannot name another item.
    const ItemId id{static_cast<std::uint32_t>(size()),
                    static_cast<std::uint32_t>(detail::Fnv().add(item.key).value) | 0x80000000U};
    const Item& kept = state_->items.emplace_back(std::move(item));
    const auto [category, is_first] =
        state_->by_category.try_emplace(kept.category, state_->categories.size());
    if (is_first) state_->categories.push_back(kept.category);
    state_->category_by_item.push_back(category->second);
    state_->by_key.emplace(kept.key, id);
    state_->ids.push_back(id);
    return id;
}

ItemId Catalog::find(std::string_view key) const {
    const auto found = state_->by_key.find(key);
    return found == state_->by_key.end() ? ItemId{} : found->second;
}

ItemId Catalog::find(std::int64_t key) const {
    return find(std::to_string(key));
}

bool Catalog::contains(ItemId item) const noexcept {
    return item.index < state_->ids.size() && state_->ids[item.index] == item;
}

const Item& Catalog::operator[](ItemId item) const {
    UIKIT_ASSERT(contains(item), "Catalog: the id is not of an item in this catalog");
    return state_->items[item.index];
}

std::span<const ItemId> Catalog::items() const noexcept {
    return state_->ids;
}

std::span<const std::string> Catalog::categories() const noexcept {
    return state_->categories;
}

std::size_t Catalog::category_of(ItemId item) const {
    UIKIT_ASSERT(contains(item), "Catalog::category_of: the id is not of an item in this catalog");
    return state_->category_by_item[item.index];
}

std::optional<std::size_t> Catalog::find_category(std::string_view category) const {
    const auto found = state_->by_category.find(category);
    if (found == state_->by_category.end()) return std::nullopt;
    return found->second;
}

std::string_view name_of(const Item& item, const Translator& tr) {
    return translated(item, "name_", item.name, tr);
}

std::string_view description_of(const Item& item, const Translator& tr) {
    return translated(item, "description_", item.description, tr);
}

}  // namespace uikit
