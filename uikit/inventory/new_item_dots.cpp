#include <uikit/inventory/new_item_dots.hpp>

#include <uikit/core/message.hpp>
#include <uikit/inventory/detail/transaction.hpp>

namespace uikit {

struct NewItemDots::State {
    detail::InventoryState& inventory;
    BagId bag;
    std::string name;
    int switch_bit;
    ScopedDot all;
    std::vector<ScopedDot> modules{};  // by category
    Subscriptions seen{};
    Subscription
        changes{};  // it ends with the inventory, so it also tells whether `inventory` exists

    [[nodiscard]] const Bag* find_bag() const {
        return changes.active() ? inventory.find(bag) : nullptr;
    }

    /// The catalog may have gained categories.
    void add_missing_modules(RedDots& dots) {
        for (const std::string& category : inventory.catalog.categories().subspan(modules.size())) {
            const Dot module = dots.add_module(detail::concat(name, '.', category),
                                               {switch_bit, all}, [this, category] {
                                                   const Bag* held = find_bag();
                                                   return held ? held->new_count(category) : 0;
                                               });
            modules.emplace_back(dots, module);
            seen += dots.subscribe<Seen>(module, [this, category] {
                if (find_bag()) detail::mark_seen(inventory, bag, category);
            });
        }
    }

    void hear(const ChangeSet& set) {
        RedDots* dots = all.graph();
        if (dots == nullptr) return;
        add_missing_modules(*dots);
        const auto touch = [&](const Entry& entry) {
            if (!entry.is_new || entry.bag != bag) return;
            const ScopedDot& module = modules[inventory.catalog.category_of(entry.item)];
            if (module.graph() != nullptr) dots->mark_dirty(module);
        };
        for (const auto& [before, after] : set.entries) {
            touch(before);
            touch(after);
        }
    }
};

NewItemDots::NewItemDots(RedDots& dots, std::string_view name, Inventory& inventory, BagId bag,
                         ModuleOptions options)
    : state_(new State{detail::InventoryState::of(inventory), bag, std::string(name),
                       options.switch_bit, ScopedDot(dots, dots.add_collection(name))}) {
    const detail::BagState* held = state_->inventory.find(bag);
    if (!UIKIT_EXPECT(held && held->options->marks_new,
                      "NewItemDots: the bag must exist, and be made with {.marks_new = true}") ||
        state_->all.graph() == nullptr) {
        return;
    }
    if (options.parent) {
        const auto linked = dots.link(options.parent, state_->all);
        if (!linked) UIKIT_MISTAKE("NewItemDots: " + linked.error().message());
    }
    state_->changes = state_->inventory.applied.subscribe(
        [state = state_.get()](const ChangeSet& set) { state->hear(set); });
    state_->add_missing_modules(dots);
}

NewItemDots::NewItemDots(NewItemDots&&) noexcept = default;
NewItemDots& NewItemDots::operator=(NewItemDots&&) noexcept = default;
NewItemDots::~NewItemDots() = default;

Dot NewItemDots::dot() const noexcept {
    return state_->all;
}

Dot NewItemDots::dot(std::string_view category) const {
    if (!state_->changes.active()) return {};
    const auto index = state_->inventory.catalog.find_category(category);
    return index && *index < state_->modules.size() ? state_->modules[*index] : Dot{};
}

}  // namespace uikit
