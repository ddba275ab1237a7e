#include <uikit/inventory/new_item_dots.hpp>

#include <uikit/core/message.hpp>
#include <uikit/inventory/detail/inventory_state.hpp>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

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
    ModuleOptions options;
    ScopedDot all{};
    std::vector<ScopedDot> modules{};  // by category
    Subscriptions subscriptions{};

    /// The inventory, for as long as both it and the bag exist.
    [[nodiscard]] Inventory* owner() const {
        Inventory* found = inventory.get();
        return found != nullptr && found->contains(bag) ? found : nullptr;
    }

    /// The catalog may have gained categories.
    void add_missing_modules() {
        if (all.graph() == nullptr || owner() == nullptr) return;
        RedDots& dots = *all.graph();
        for (const std::string& category :
             owner()->catalog().categories().subspan(modules.size())) {
            const Dot module = dots.add_module(
                unused_dot_name(dots, detail::concat(name, '.', category)),
                {.switch_bit = options.switch_bit,
                 .parent = all,
                 .kind = options.kind,
                 .when = options.when},
                [this, category] { return owner() ? (*owner())[bag].new_count(category) : 0; });
            modules.emplace_back(dots, module);
            subscriptions += dots.subscribe<Seen>(
                module, [this, category](const Seen& seen) { see(category, seen); });
        }
    }

    void see(std::string_view category, const Seen& seen) const {
        if (owner() == nullptr || (*owner())[bag].new_count(category) == 0) return;
        // One pass for the whole bag, and not one for each category.
        std::vector<Dot> reached(seen.modules.begin(), seen.modules.end());
        std::ranges::sort(reached);
        const bool is_all = std::ranges::all_of(
            modules, [&](Dot module) { return std::ranges::binary_search(reached, module); });
        owner()->mark_seen(bag, is_all ? std::nullopt : std::optional(category));
    }
};

NewItemDots::NewItemDots(RedDots& dots, std::string_view name, Inventory& inventory, BagId bag,
                         ModuleOptions options)
    : state_(new State{detail::InventoryRef(inventory), bag,
                       unused_dot_name(dots, std::string(name)), std::move(options)}) {
    State& state = *state_;
    const ModuleOptions& all = state.options;
    state.all = ScopedDot(
        dots, dots.add_collection(state.name,
                                  {.parent = all.parent, .order = all.order, .tag = all.tag}));
    detail::InventoryState& bags = *detail::InventoryState::of(inventory);
    const detail::BagState* held = bags.find(bag);
    if (!UIKIT_EXPECT(held && held->options->marks_new,
                      "NewItemDots " + detail::in_quotes(name) +
                          ": the bag must exist, and be made with {.marks_new = true}")) {
        return;
    }
    state.subscriptions += bags.follow([&state](const ChangeSet&) { state.add_missing_modules(); });
    state.add_missing_modules();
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
