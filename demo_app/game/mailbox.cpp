#include <demo_app/game/mailbox.hpp>

namespace demo {

Mailbox::Mailbox(Services& services, const Content& content, const PlayerStats& stats,
                 PlayerBags& bags)
    : services_(services), content_(content), stats_(stats), bags_(bags) {
    follow_content();
    subscriptions_ += services.bus.subscribe<StatAdded>([this] { deliver(); });
    subscriptions_ += services.commands.handle<ReadLetter>([this](const ReadLetter& read) {
        read_.insert(entries_.at(read.index).letter.id);
        letters_.changed();
    });
    subscriptions_ += services.commands.handle<ClaimAttachments>(
        [this](const ClaimAttachments& request) { claim({&entries_.at(request.index), 1}); });
    subscriptions_ += services.commands.handle<ClaimAllAttachments>(
        [this](const ClaimAllAttachments&) { claim(entries_); });
}

void Mailbox::follow_content() {
    dots_.clear();
    entries_.clear();
    for (const Letter& letter : content_.letters) entries_.push_back({letter});

    // Each module feeds its letter and its kind, and both feed "mail", which counts it once.
    const uikit::Dot mail = dots_.add_collection("mail", {.parent = services_.home});
    const uikit::Dot all_unread = dots_.add_collection("mail.unread", {.parent = mail});
    const uikit::Dot all_attachments = dots_.add_collection("mail.attachments", {.parent = mail});
    for (Entry& entry : entries_) {
        const std::string name = "mail:" + entry.letter.id;
        bags_.inventory().define_bag(name, content_.loot_of(name));
        const uikit::Dot unread =
            dots_.add_module(name + " is unread", {unread_mail_switch, all_unread},
                             [this, &entry] { return is_unread(entry); });
        const uikit::Dot attached =
            dots_.add_module(name + " has attachments", {attachments_switch, all_attachments},
                             [this, &entry] { return has_attachments(entry); });
        entry.dot = dots_.add_collection(name, {.parent = mail}, {unread, attached});
    }
}

void Mailbox::deliver() {
    for (Entry& entry : entries_) {
        if (!stats_.reached(entry.letter.arrives)) continue;
        if (const auto opened = bags_.inventory().open_bag("mail:" + entry.letter.id)) {
            entry.attachments = *opened;
        } else {
            services_.events.push(Toast{opened.error().message(), Toast::Tone::refusal});
        }
    }
    letters_.changed();
}

bool Mailbox::is_unread(const Entry& entry) const {
    letters_.read();
    return entry.attachments && !read_.contains(entry.letter.id);
}

bool Mailbox::has_attachments(const Entry& entry) const {
    letters_.read();
    const uikit::Inventory& inventory = bags_.inventory();
    return inventory.contains(entry.attachments) && inventory[entry.attachments].size() > 0;
}

void Mailbox::claim(std::span<const Entry> entries) {
    uikit::Inventory& inventory = bags_.inventory();
    std::vector<uikit::Amount> taken;
    bool some_stay = false;
    for (const Entry& entry : entries) {
        if (!has_attachments(entry)) continue;
        std::set<uikit::ItemId> items;
        for (const uikit::Entry& stack : inventory[entry.attachments]) items.insert(stack.item);
        for (const uikit::ItemId item : items) {
            const auto moved = inventory.move_up_to(entry.attachments, bags_.bag_for(item), item);
            if (moved) taken.push_back({item, *moved});
        }
        some_stay = some_stay || has_attachments(entry);
    }
    if (!taken.empty()) {
        services_.events.push(
            Toast{std::string(tr("Claimed: {0}", bags_.list(taken))), Toast::Tone::gain});
    }
    if (some_stay) {
        services_.events.push(
            Toast{tr("Your bag is full. The rest stays in the mail."), Toast::Tone::refusal});
    }
}

uikit::SaveSection Mailbox::save_section() {
    return {
        .write =
            [this](uikit::SaveWriter out) {
                out["read"].make_list();
                for (const std::string& id : read_) out["read"].append() = id;
            },
        .read =
            [this](uikit::SaveReader in) {
                Ids read;
                for (std::size_t i = 0; i < in["read"].size(); ++i) {
                    read.emplace(in["read"].at(i).text());
                }
                return [this, read = std::move(read)] {
                    read_ = read;
                    letters_.changed();
                };
            },
    };
}

}  // namespace demo
