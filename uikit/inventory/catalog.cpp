#include <uikit/inventory/catalog.hpp>

#include <uikit/core/fnv.hpp>
#include <uikit/core/message.hpp>
#include <uikit/events/signal.hpp>
#include <uikit/events/tracked.hpp>
#include <uikit/inventory/detail/frozen_catalog.hpp>

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>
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

/// Threads may share a catalog but not a `Tracked`, so each thread has one for all its catalogs.
const Tracked& catalogs_on_this_thread() {
    thread_local const Tracked tracked("the catalog");
    return tracked;
}

void note_catalog_read() {
    if (Tracked::is_reading()) catalogs_on_this_thread().read();
}

}  // namespace

struct Catalog::State {
    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { before_change(); }

    void before_change() {
        if (!frozen) return;
        {
            const std::scoped_lock lock(frozen->copying_);
            if (frozen.use_count() > 1) frozen->copy();
        }
        frozen.reset();
    }

    /// Adds the item, or redefines the one that has its key.
    ItemId define(Item item) {
        before_change();
        catalogs_on_this_thread().changed();
        const auto known = by_key.extract(item.key);
        const std::size_t index = known ? known.mapped().index : items.size();
        if (!known) {
            // With the key in the id, an id from another table cannot name the item in its row.
            const auto hash = static_cast<std::uint32_t>(detail::Fnv().add(item.key).value);
            ids.push_back({static_cast<std::uint32_t>(index), hash | 0x80000000U});
            items.emplace_back();
            category_by_item.emplace_back();
            is_listed.emplace_back();
        }
        const auto [category, is_first] = by_category.try_emplace(item.category, categories.size());
        if (is_first) categories.push_back(item.category);
        category_by_item[index] = category->second;
        items[index] = std::move(item);
        is_listed[index] = true;
        return by_key[items[index].key] = ids[index];
    }

    void redefine_as(const State& other) {
        before_change();
        is_listed.assign(ids.size(), false);
        for (const ItemId item : other.listed) define(other.items[item.index]);
        listed = ids;
        std::erase_if(listed, [this](ItemId item) { return !is_listed[item.index]; });
    }

    // An item that a reload drops stays in all of these but `listed`, and so gets its id back.
    std::deque<Item> items;  // never moved, so `by_key` can view their keys
    std::vector<ItemId> ids;
    std::vector<ItemId> listed;
    std::vector<bool> is_listed;
    std::vector<std::size_t> category_by_item;
    std::vector<std::string> categories;
    std::unordered_map<std::string_view, ItemId> by_key;
    std::map<std::string, std::size_t, std::less<>> by_category;

    Signal<detail::CatalogReload> reloaded;  // each inventory listens
    std::shared_ptr<detail::FrozenCatalog> frozen;
    std::mutex sharing;  // guards those two, since each inventory may have a thread of its own
};

std::shared_ptr<detail::FrozenCatalog> detail::FrozenCatalog::of(const Catalog& catalog) {
    Catalog::State& state = *catalog.state_;
    const std::scoped_lock lock(state.sharing);
    if (!state.frozen) state.frozen = std::make_shared<FrozenCatalog>(state);
    return state.frozen;
}

const Catalog& detail::FrozenCatalog::get() {
    const std::scoped_lock lock(copying_);
    copy();
    return *copy_;  // NOLINT(bugprone-unchecked-optional-access): just made
}

std::vector<std::string_view> detail::FrozenCatalog::keys() {
    std::vector<std::string_view> keys;
    for (const Item& item : get().state_->items) keys.emplace_back(item.key);
    return keys;
}

void detail::FrozenCatalog::copy() {
    if (copy_) return;
    Catalog made;
    Catalog::State& state = *made.state_;
    state.ids = source_->ids;
    state.listed = source_->listed;
    state.is_listed = source_->is_listed;
    state.category_by_item = source_->category_by_item;
    state.categories = source_->categories;
    state.by_category = source_->by_category;
    state.by_key.reserve(state.ids.size());
    for (const ItemId id : state.ids) {
        const Item& item = source_->items[id.index];
        state.items.push_back({.key = item.key,
                               .category = item.category,
                               .stack_limit = item.stack_limit,
                               .weight = item.weight});
        state.by_key.emplace(state.items.back().key, id);
    }
    copy_.emplace(std::move(made));
}

Catalog::Catalog() : state_(std::make_shared<State>()) {}

Catalog::Catalog(const Catalog& shared, Callback<void(const detail::CatalogReload&)> on_reload)
    : state_(shared.state_) {
    const std::scoped_lock lock(state_->sharing);
    reloads_ = state_->reloaded.subscribe(std::move(on_reload));
}

Catalog& Catalog::operator=(Catalog&& other) noexcept {
    if (state_ == other.state_) return *this;
    catalogs_on_this_thread().changed();
    if (!state_ || state_->reloaded.listener_count() == 0) {
        state_ = std::move(other.state_);
        return *this;
    }
    if (!other.state_) return *this;

    using Step = detail::CatalogReload::Step;
    const auto state = state_;  // a listener may destroy this catalog
    bool is_refused = false;
    state->reloaded.publish({Step::ask, &is_refused});
    if (is_refused) return *this;
    state->redefine_as(*other.state_);
    state->reloaded.publish({Step::apply});
    state->reloaded.publish({Step::notify});
    return *this;
}

Catalog::~Catalog() {
    if (!reloads_.active()) return;
    const std::scoped_lock lock(state_->sharing);
    reloads_.end();
}

Result<ItemId> Catalog::add(Item item) {
    const auto refuse = [&](ErrorCode code, const auto&... cause) {
        return Error(code, {.within = "item " + detail::in_quotes(item.key)},
                     detail::concat(cause...));
    };
    constexpr ErrorCode bad = ErrorCode::bad_data;
    if (item.key.empty()) return Error(bad, "an item needs an id");
    if (find(item.key)) return refuse(ErrorCode::name_taken, "another item has this id");
    if (item.stack_limit < 1) {
        return refuse(bad, "the stack limit must be at least 1, not ", item.stack_limit);
    }
    if (item.price < 0) return refuse(bad, "the price must be at least 0, not ", item.price);
    if (!(item.weight >= 0 && item.weight <= 1e9)) {
        return refuse(bad, "the weight must be from 0 to 1000000000, not ", to_string(item.weight));
    }
    if (item.name.empty()) item.name = item.key;
    const ItemId id = state_->define(std::move(item));
    state_->listed.insert(std::ranges::upper_bound(state_->listed, id), id);
    return id;
}

ItemId Catalog::find(std::string_view key) const {
    note_catalog_read();
    const auto found = state_->by_key.find(key);
    return found != state_->by_key.end() && contains(found->second) ? found->second : ItemId{};
}

bool Catalog::contains(ItemId item) const noexcept {
    return has_defined(item) && state_->is_listed[item.index];
}

bool Catalog::has_defined(ItemId item) const noexcept {
    note_catalog_read();
    return item.index < state_->ids.size() && state_->ids[item.index] == item;
}

const Item& Catalog::operator[](ItemId item) const {
    if (has_defined(item)) return state_->items[item.index];
    UIKIT_MISTAKE("Catalog::operator[]: no such item: test the id that find gives");
    static const Item blank;
    return blank;
}

std::span<const ItemId> Catalog::items() const noexcept {
    note_catalog_read();
    return state_->listed;
}

std::span<const std::string> Catalog::categories() const noexcept {
    note_catalog_read();
    return state_->categories;
}

std::size_t Catalog::category_of(ItemId item) const {
    if (has_defined(item)) return state_->category_by_item[item.index];
    UIKIT_MISTAKE("Catalog::category_of: no such item: test the id that find gives");
    return 0;
}

std::optional<std::size_t> Catalog::find_category(std::string_view category) const {
    note_catalog_read();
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
