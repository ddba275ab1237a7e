#include <uikit/inventory/new_item_dots.hpp>

#include <uikit/core/message.hpp>
#include <uikit/inventory/detail/inventory_state.hpp>

#include <algorithm>

namespace uikit {
namespace {

/// Categories come from the game's tables, so their names may clash with any node's.
std::string unused_dot_name(const RedDots& dots, const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2; dots.find(name); ++number) name = detail::concat(wanted, '#', number);
    if (name != wanted) {
        UIKIT_MISTAKE(detail::concat("NewItemDots: another node is named ",
                                     detail::in_quotes(wanted), ", so this one is ",
                                     detail::in_quotes(name), ": rename one"));
    }
    return name;
}

}  // namespace

struct NewItemDots::State {
    detail::InventoryRef inventory;
    BagId bag;
    std::string name;
    int switch_bit;
    ScopedDot all;
    std::vector<ScopedDot> modules{};  // by category
    Subscriptions subscriptions{};

    /// The inventory, for as long as both it and the bag exist.
    [[nodiscard]] Inventory* owner() const {
        Inventory* found = inventory.get();
        return found != nullptr && found->contains(bag) ? found : nullptr;
    }

    /// The catalog may have gained categories.
    void add_missing_modules(RedDots& dots, const Catalog& catalog) {
        for (const std::string& category : catalog.categories().subspan(modules.size())) {
            const Dot module = dots.add_module(
                unused_dot_name(dots, detail::concat(name, '.', category)),
                {.switch_bit = switch_bit, .parent = all},
                [this, category] { return owner() ? (*owner())[bag].new_count(category) : 0; });
            modules.emplace_back(dots, module);
            subscriptions += dots.subscribe<Seen>(module, [this, category] {
                if (owner()) owner()->mark_seen(bag, category);
            });
        }
    }

    void update(const ChangeSet& set) {
        RedDots* dots = all.graph();
        if (dots == nullptr || owner() == nullptr) return;
        const Catalog& catalog = owner()->catalog();
        add_missing_modules(*dots, catalog);
        const auto recount = [&](const ScopedDot& module) {
            if (module.graph() != nullptr) dots->mark_dirty(module);
        };
        // A reloaded catalog may have taken items out of any category.
        if (set.cause == ChangeSet::Cause::load) std::ranges::for_each(modules, recount);
        for (const auto& [before, after] : set.entries) {
            for (const Entry* entry : {&before, &after}) {
                if (entry->is_new && entry->bag == bag) {
                    recount(modules[catalog.category_of(entry->item)]);
                }
            }
        }
    }
};

NewItemDots::NewItemDots(RedDots& dots, std::string_view name, Inventory& inventory, BagId bag,
                         ModuleOptions options)
    : state_(new State{
          detail::InventoryRef(inventory), bag, std::string(name), options.switch_bit, {}}) {
    state_->name = unused_dot_name(dots, state_->name);
    state_->all = ScopedDot(dots, dots.add_collection(state_->name));
    detail::InventoryState& bags = *detail::InventoryState::of(inventory);
    const detail::BagState* held = bags.find(bag);
    if (!UIKIT_EXPECT(held && held->options->marks_new,
                      "NewItemDots " + detail::in_quotes(name) +
                          ": the bag must exist, and be made with {.marks_new = true}") ||
        state_->all.graph() == nullptr) {
        return;
    }
    if (options.parent != no_parent) {
        const auto linked = dots.link(options.parent, state_->all);
        if (!linked) UIKIT_MISTAKE("NewItemDots: " + linked.error().message());
    }
    state_->subscriptions +=
        bags.follow([state = state_.get()](const ChangeSet& set) { state->update(set); });
    state_->add_missing_modules(dots, bags.catalog);
}

NewItemDots::NewItemDots(NewItemDots&&) noexcept = default;
NewItemDots& NewItemDots::operator=(NewItemDots&&) noexcept = default;
NewItemDots::~NewItemDots() = default;

Dot NewItemDots::dot() const noexcept {
    return state_->all;
}

Dot NewItemDots::dot(std::string_view category) const {
    if (!state_->owner()) return {};
    const auto index = state_->owner()->catalog().find_category(category);
    return index && *index < state_->modules.size() ? state_->modules[*index] : Dot{};
}

}  // namespace uikit
