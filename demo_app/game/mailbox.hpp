#pragma once

#include <demo_app/game/player_bags.hpp>
#include <demo_app/game/player_stats.hpp>
#include <uikit/events/tracked.hpp>
#include <uikit/red_dot/dot_group.hpp>

#include <cstddef>
#include <functional>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace demo {

/// `ReadLetter` and `ClaimAttachments` take a position in `Mailbox::entries`.
struct ReadLetter {
    std::size_t index;
};
struct ClaimAttachments {
    std::size_t index;
};
struct ClaimAllAttachments {};

/// A letter's attachments are a bag of their own, so what does not fit simply stays there.
class Mailbox {
public:
    struct Entry {
        const Letter& letter;
        uikit::BagId attachments{};  ///< No id until the letter arrives.
        uikit::Dot dot{};            ///< Lit while it is unread or has attachments.
    };

    Mailbox(Services& services, const Content& content, const PlayerStats& stats, PlayerBags& bags);

    /// Takes the letters from the tables as they are now. Call `deliver` next.
    void follow_content();
    /// Brings the letters that are due. Call it after a load; a `StatAdded` also calls it.
    void deliver();

    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    [[nodiscard]] bool is_unread(const Entry& entry) const;
    [[nodiscard]] bool has_attachments(const Entry& entry) const;
    [[nodiscard]] uikit::SaveSection save_section();

private:
    using Ids = std::set<std::string, std::less<>>;

    void claim(std::span<const Entry> entries);

    Services& services_;
    const Content& content_;
    const PlayerStats& stats_;
    PlayerBags& bags_;
    std::vector<Entry> entries_;
    Ids read_;
    uikit::Tracked letters_{"letters"};  // which have arrived, and which are read
    uikit::DotGroup dots_{services_.dots, ""};
    uikit::Subscriptions subscriptions_;
};

}  // namespace demo
