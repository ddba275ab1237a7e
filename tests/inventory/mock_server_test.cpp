// A client that predicts, and a server that it reaches over a link that delays, reorders and
// repeats messages.

#include <tests/inventory/village.hpp>
#include <uikit/inventory/bag_view.hpp>
#include <uikit/inventory/server_bag.hpp>

#include <map>
#include <optional>
#include <set>

namespace mock_server_test {

using test::ok;
using uikit::Count;
using uikit::Entry;
using uikit::EntryId;
using Message = std::vector<uikit::ServerEntry>;

struct Request {
    enum class Kind { sell, buy, craft, move, split };

    std::uint64_t id = 0;
    Kind kind = Kind::sell;
    std::uint64_t uid = 0;
    Count count = 1;
    std::size_t bag = 0;
};

struct Packet {
    std::uint64_t number = 0;
    bool is_snapshot = false;
    Message entries{};
    std::map<std::uint64_t, std::uint64_t> done{};  ///< Requests, with their messages' numbers.
    std::set<std::uint64_t> rejected{};
};

/// The bags and the rules, which the client and the server both have.
struct World : test::Village {
    uikit::Trade trade_for(const Request& request, EntryId subject) {
        const uikit::StackChoice bound_first{.less = [](const Entry& a, const Entry& b) {
            return a.properties->boolean("bound") && !b.properties->boolean("bound");
        }};
        uikit::Trade trade = inventory.trade();
        switch (request.kind) {
            case Request::Kind::sell:
                trade.remove(subject, request.count).add(bags[2], gold, 9);
                break;
            case Request::Kind::buy:
                trade.remove(bags[2], gold, 14).add(bags[0], ore, request.count, {{"bound", true}});
                break;
            case Request::Kind::craft:
                trade.craft(bags[0], {.takes = {{ore, 7}}, .gives = {{sword, 1}}}, 1, bound_first);
                break;
            case Request::Kind::move: trade.move(subject, bags[request.bag]); break;
            case Request::Kind::split: trade.split(subject, request.count); break;
        }
        return trade;
    }

    /// Every stack and its slot, without marks.
    [[nodiscard]] std::string contents() const {
        std::string text = slots(bags[0]) + '|' + slots(bags[1]) + '|' + slots(bags[2]);
        std::erase(text, '*');
        return text;
    }

    std::vector<uikit::BagId> bags{inventory.add_bag("pack", {.slots = 10, .marks_new = true}),
                                   inventory.add_bag("bank", {.slots = 4}),
                                   inventory.add_bag("purse", {.categories = {"currency"}})};
};

class Server : public World {
public:
    explicit Server(uikit::Random& random) : random_(random) {}

    /// A repeated request gets its first answer again.
    Packet handle(const Request& request) {
        if (!answers_.contains(request.id)) {
            const bool is_done = random_.below(6) > 0 &&
                                 trade_for(request, EntryId::from_uint64(request.uid)).commit();
            Packet answer = is_done ? delta() : Packet{.rejected = {request.id}};
            if (is_done) answer.done[request.id] = done_[request.id] = answer.number;
            answers_[request.id] = answer;
        }
        return answers_[request.id];
    }

    /// Something that the client did not ask for.
    Packet surprise() {
        const auto item = catalog.items()[random_.below(catalog.size())];
        const auto bag = item == gold ? bags[2] : bags[random_.below(2)];
        auto trade = inventory.trade();
        const Count count = item == sword ? 1 : random_.between(1, 25);
        random_.below(3) > 0 ? trade.add(bag, item, count) : trade.remove(bag, item, count);
        if (random_.below(8) == 0) trade.tidy(bag);
        static_cast<void>(trade.commit());
        return delta();
    }

    [[nodiscard]] Packet snapshot() const {
        Packet packet{.number = number_, .is_snapshot = true, .done = done_};
        for (const uikit::BagId bag : bags) {
            for (const Entry& held : inventory[bag]) packet.entries.push_back(describe(held));
        }
        return packet;
    }

    std::vector<Message> history{Message()};  ///< Every entry, after each message.

private:
    [[nodiscard]] uikit::ServerEntry describe(const Entry& held) const {
        if (!held) return {.uid = held.id.to_uint64()};
        return {
            held.id.to_uint64(), catalog[held.item].key,    held.count, held.slot, held.properties,
            held.is_unique,      inventory[held.bag].name()};
    }

    Packet delta() {
        Packet packet{.number = ++number_, .entries = std::exchange(changed_, {})};
        history.push_back(snapshot().entries);
        return packet;
    }

    uikit::Random& random_;
    std::uint64_t number_ = 0;
    Message changed_;
    std::map<std::uint64_t, Packet> answers_;
    std::map<std::uint64_t, std::uint64_t> done_;
    uikit::Subscription recording_ = inventory.subscribe([this](const uikit::ChangeSet& changes) {
        for (const auto& change : changes.entries) changed_.push_back(describe(change.after));
    });
};

template <class T>
class Wire {
public:
    explicit Wire(uikit::Random& random) : random_(random) {}

    void send(const T& message, int now) {
        do {
            const bool is_slow = random_.below(12) == 0;
            in_flight_.emplace(now + 2 + (is_slow ? random_.between(1, 12) : 0), message);
        } while (random_.below(6) == 0);
    }
    std::optional<T> receive(int now) {
        if (in_flight_.empty() || in_flight_.begin()->first > now) return std::nullopt;
        return in_flight_.extract(in_flight_.begin()).mapped();
    }
    [[nodiscard]] bool empty() const { return in_flight_.empty(); }

private:
    uikit::Random& random_;
    std::multimap<std::int64_t, T> in_flight_;
};

class Session : World {
public:
    explicit Session(std::uint64_t seed) : random_(seed) { receive(server_.snapshot()); }

    void play(int rounds) {
        for (int round = 0; round < rounds; ++round) {
            CAPTURE(round);
            for (auto ticks = random_.between(1, 25); ticks > 0; --ticks) {
                if (random_.below(3) > 0) ask();
                if (random_.below(4) == 0) down_.send(server_.surprise(), now_);
                if (random_.below(9) == 0) inventory.mark_seen(bags[0]);
                tick();
            }
            while (!up_.empty() || !down_.empty()) tick();
            REQUIRE(link_.pending().empty());
            REQUIRE(contents() == server_.contents());
        }
        CHECK(confirmed_ > rounds);
        CHECK(rejected_ > rounds / 2);
        CHECK(sync_errors_.size() == 2);
    }

private:
    void ask() {
        Request request{++last_request_, static_cast<Request::Kind>(random_.below(5))};
        request.bag = static_cast<std::size_t>(random_.below(2));
        request.count = random_.between(1, 6);
        const auto from = bags[random_.below(4) == 0 ? 1 : 0];
        const Entry* subject = inventory[from].at(static_cast<uikit::Slot>(random_.below(6)));
        const bool needs_subject =
            request.kind != Request::Kind::buy && request.kind != Request::Kind::craft;
        if (needs_subject) {
            if (subject == nullptr || !link_.uid_of(subject->id)) return;
            request.uid = *link_.uid_of(subject->id);
            request.count = std::min(request.count, subject->count);
        }
        if (!link_.predict(request.id, trade_for(request, link_.find(request.uid)))) return;
        asked_[request.id] = request;
        up_.send(request, now_);
        check();
    }

    void tick() {
        ++now_;
        while (const auto request = up_.receive(now_)) down_.send(server_.handle(*request), now_);
        while (const auto packet = down_.receive(now_)) receive(*packet);
    }

    void receive(const Packet& packet) {
        for (const std::uint64_t request : packet.rejected) link_.reject(request);
        rejected_ += std::ssize(packet.rejected);
        for (const auto& [request, number] : packet.done) link_.confirm(request, number);
        if (packet.rejected.empty()) {
            const auto applied = packet.is_snapshot
                                     ? link_.apply_snapshot(packet.number, packet.entries)
                                     : link_.apply_delta(packet.number, packet.entries);
            if (!applied) sync_errors_.insert(applied.error().kind);
            if (!applied && applied.error().kind == uikit::SyncError::Kind::gap) {
                down_.send(server_.snapshot(), now_);
            }
            confirmed_ += applied && !packet.is_snapshot ? std::ssize(packet.done) : 0;
        }
        check();
    }

    /// What is shown is what a local inventory makes of the server's last word and the requests.
    void check() {
        const Message& last_word = server_.history.at(*link_.number());
        uikit::InventorySnapshot saved;
        for (const auto& sent : last_word) {
            saved.entries.push_back(
                {sent.bag, sent.item, sent.count, *sent.slot, false, sent.properties});
        }
        ok(expected_.inventory.restore(saved));
        std::map<std::uint64_t, EntryId> ids;
        for (const auto& sent : last_word) {
            ids[sent.uid] = expected_.entry(expected_.inventory.find_bag(sent.bag), *sent.slot);
            const auto first_id = ids_.try_emplace(sent.uid, link_.find(sent.uid)).first;
            REQUIRE(first_id->second == link_.find(sent.uid));
        }
        for (const std::uint64_t id : link_.pending()) {
            const Request& request = asked_.at(id);
            static_cast<void>(expected_.trade_for(request, ids[request.uid]).commit());
        }
        REQUIRE(contents() == expected_.contents());
        REQUIRE(view_.count() == inventory[bags[0]].size());
        for (const auto& [id, held] : heard_)
            REQUIRE((inventory.find(id) && *inventory.find(id) == held));
    }

    void hear(const uikit::ChangeSet& changes) {
        for (const auto& [before, after] : changes.entries) {
            if (before) REQUIRE(heard_.erase(before.id) == 1);
            if (after) REQUIRE(heard_.emplace(after.id, after).second);
        }
    }

    uikit::Random random_;
    Server server_{random_};
    World expected_;
    Wire<Request> up_{random_};
    Wire<Packet> down_{random_};
    uikit::ServerBag link_{inventory, bags};
    uikit::BagView view_{inventory, bags[0]};
    std::map<std::uint64_t, Request> asked_;
    std::map<std::uint64_t, EntryId> ids_;
    std::map<EntryId, Entry> heard_;
    uikit::Subscription hearing_ =
        inventory.subscribe([this](const uikit::ChangeSet& changes) { hear(changes); });
    std::set<uikit::SyncError::Kind> sync_errors_;
    std::uint64_t last_request_ = 0;
    int now_ = 0;
    std::ptrdiff_t confirmed_ = 0;
    std::ptrdiff_t rejected_ = 0;
};

TEST_CASE("over a link that delays, repeats and rejects, the client ends with the server's bags") {
    Session(21).play(60);
}

TEST_CASE("many sessions over a bad link end with the server's bags" *
          doctest::test_suite("soak")) {
    for (std::uint64_t seed = 1; seed <= 40; ++seed) Session(seed).play(100);
}

}  // namespace mock_server_test
