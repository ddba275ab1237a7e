#pragma once

#include <sim_bridge/battle/battle.hpp>

#include <string>
#include <string_view>

// Threads: any, while the battle does not step.

/// View models and panels for the stock battle. They only read it, so none changes a hash.
namespace sim_bridge::battle_view {

/// The two that the battle's content has names in.
enum class Language { english, chinese };

/// Puts a battle into words. The battle must outlive it.
class Wording {
public:
    explicit Wording(const battle::Battle& battle, Language language = Language::english) noexcept
        : battle_(&battle), language_(language) {}

    [[nodiscard]] const battle::Battle& battle() const noexcept { return *battle_; }
    [[nodiscard]] Language language() const noexcept { return language_; }

    // These allocate nothing.
    [[nodiscard]] const char* pick(const char* english, const char* chinese) const noexcept {
        return language_ == Language::chinese ? chinese : english;
    }
    [[nodiscard]] std::string_view of(const battle::Name& name) const noexcept;
    [[nodiscard]] std::string_view of(battle::Activity activity) const noexcept;
    [[nodiscard]] std::string_view of(battle::Refusal refusal) const noexcept;
    /// One that data declares keeps the name that it has there.
    [[nodiscard]] std::string_view of(Attribute attribute) const noexcept;

    /// "Knight 12", or "unit 12" once it has gone and no `type` is given.
    [[nodiscard]] std::string unit(Entity id, battle::RuleIndex type = battle::no_rule) const;
    /// "Frost Nova from Mage 12, 31 ticks left". It leaves out a source that is `bearer` itself.
    [[nodiscard]] std::string of(const battle::Origin& origin, Entity bearer = {}) const;
    /// "cannot move: Frost Nova from Mage 12, 31 ticks left", with every cause. Empty while the
    /// flag is on, and for an entity that has gone.
    [[nodiscard]] std::string why_not(Entity id, Attribute flag) const;

private:
    const battle::Battle* battle_;
    Language language_;
};

namespace detail {
/// A number for players, to two decimals at most.
std::string rounded_text(Fixed value);
}  // namespace detail

}  // namespace sim_bridge::battle_view
