#include <tests/inventory/village.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/inventory/bag_view.hpp>
#include <uikit/inventory/server_bag.hpp>
#include <uikit/list/virtual_list.hpp>

#include <stdexcept>

namespace prediction_test {

using test::ok;
using test::Reason;
using test::refused;
using uikit::ServerEntry;
using Message = std::vector<ServerEntry>;

struct Predicting : test::Village {
    Predicting() {
        ok(link.apply_snapshot(9, Message{coins(100), packed(1, "ore", 5)}));
        ok(link.apply_delta(10, Message{packed(2, "sword", 1)}));
        events = 0;
    }

    static ServerEntry packed(std::uint64_t uid, const char* item, uikit::Count count) {
        return {.uid = uid, .item = item, .count = count, .bag = "pack"};
    }
    static ServerEntry coins(uikit::Count count) {
        return {.uid = 99, .item = "gold", .count = count, .bag = "purse"};
    }
    uikit::Trade sale(uikit::EntryId sold) {
        return inventory.trade().remove(sold).add(purse, gold, 30);
    }
    uikit::Trade purchase(uikit::Count price) {
        return inventory.trade().remove(purse, gold, price).add(pack, bar, 2);
    }
    std::string shown() const { return slots(purse) + ' ' + slots(pack); }

    uikit::Callback<void()> on_rule = [] {};
    uikit::BagId pack = inventory.add_bag("pack", {.marks_new = true});
    uikit::BagId purse =
        inventory.add_bag("purse", {.rule = [this](auto&, auto&) -> uikit::Result<> {
                              on_rule();
                              return {};
                          }});
    uikit::ServerBag link{inventory, {pack, purse}};
};

TEST_CASE_FIXTURE(Predicting, "a sale shows at once, and its confirmation changes nothing") {
    auto cause = uikit::ChangeSet::Cause::trade;
    const auto listening =
        inventory.subscribe([&](const uikit::ChangeSet& set) { cause = set.cause; });
    ok(link.predict(1, sale(link.find(2))));
    CHECK(shown() == "gold:130 ore:5");
    CHECK(cause == uikit::ChangeSet::Cause::predicted);

    link.confirm(1, 11);
    CHECK(link.pending() == std::vector<std::uint64_t>{1});
    ok(link.apply_delta(11, Message{{.uid = 2}, coins(130)}));
    link.confirm(1, 11);
    link.reject(1);
    CHECK(shown() == "gold:130 ore:5");
    CHECK(events == 1);
    CHECK(link.pending().empty());
}

TEST_CASE_FIXTURE(Predicting, "after a rejection the entry has its id, mark and selection") {
    uikit::BagView view(inventory, pack);
    uikit::VirtualList list({.selection = uikit::SelectionMode::single});
    list.show(view.rows());
    list.selection().pick(1);
    const auto prized = link.find(2);
    ok(link.predict(1, sale(prized)));
    CHECK(list.selection().empty());
    CHECK(link.uid_of(prized) == 2);

    // Other things take its slot, and would take its record.
    give(player, sword, 3);
    ok(link.predict(2, purchase(10)));
    ok(link.apply_delta(11, Message{coins(200), packed(3, "ore", 20)}));
    inventory.mark_seen(pack);
    CHECK(shown() == "gold:220 ore:5 bar:2 ore:20");

    events = 0;
    link.reject(1);
    CHECK(events == 1);
    CHECK(shown() == "gold:190 ore:5 sword:1* ore:20 bar:2");
    CHECK(entry(pack, 1) == prized);
    CHECK(list.selection().count() == 1);
    CHECK(view[list.selection().first()].id == prized);
}

TEST_CASE_FIXTURE(Predicting, "a pending trade is shown only while it holds") {
    ok(link.predict(1, sale(link.find(2))));
    ok(link.predict(2, purchase(120)));
    const auto bought = entry(pack, 1);
    link.reject(1);
    CHECK(shown() == "gold:100 ore:5 sword:1*");
    CHECK(link.pending().size() == 1);
    ok(link.apply_delta(11, Message{coins(500)}));
    CHECK(shown() == "gold:380 ore:5 sword:1* bar:2*");
    CHECK(entry(pack, 2) == bought);
}

TEST_CASE_FIXTURE(Predicting,
                  "what was bought keeps its id, and stays seen, once it is the server's") {
    ok(link.predict(1, purchase(10)));
    const auto bought = entry(pack, 2);
    CHECK_FALSE(link.uid_of(bought));
    inventory.mark_seen(bought);
    ok(link.predict(2, inventory.trade().remove(bought, 1)));
    ok(link.apply_delta(11, Message{packed(1, "ore", 4)}));

    link.confirm(1, 12);
    SUBCASE("at the foreseen price") {
        ok(link.apply_delta(12, Message{coins(90), packed(7, "bar", 2)}));
    }
    SUBCASE("at another") {
        ok(link.apply_delta(12, Message{coins(85), packed(7, "bar", 2)}));
    }
    SUBCASE("in a later snapshot") {
        ok(link.apply_snapshot(15, Message{packed(7, "bar", 2), coins(90), packed(1, "ore", 4),
                                           packed(2, "sword", 1)}));
    }
    CHECK(slots(pack) == "ore:4 sword:1* bar:1");
    CHECK(link.uid_of(bought) == 7);
    link.reject(2);
    CHECK(slots(pack) == "ore:4 sword:1* bar:2");
}

TEST_CASE_FIXTURE(Predicting,
                  "a confirmation that follows its message ends the prediction at once") {
    ok(link.predict(1, purchase(10)));
    ok(link.apply_delta(11, Message{coins(90), packed(7, "bar", 2)}));
    link.confirm(1, 11);
    CHECK(shown() == "gold:90 ore:5 sword:1* bar:2*");
}

TEST_CASE_FIXTURE(Predicting, "a bad message leaves the predictions as they were") {
    ok(link.predict(1, sale(link.find(2))));
    link.confirm(1, 11);
    CHECK_FALSE(link.apply_delta(11, Message{coins(1), {3, "bar", 1, 0, {}, false, "pack"}}));
    CHECK(shown() == "gold:130 ore:5");
    link.reject(1);
    CHECK(shown() == "gold:100 ore:5 sword:1*");
}

TEST_CASE_FIXTURE(Predicting, "a new connection's snapshot ends every pending trade") {
    ok(link.predict(1, purchase(10)));
    link = uikit::ServerBag(inventory, {pack, purse});
    CHECK(refused(link.predict(2, purchase(10))).reason == Reason::offline);
    CHECK(shown() == "gold:90 ore:5 sword:1* bar:2*");
    ok(link.apply_snapshot(0, Message{coins(100)}));
    CHECK(shown() == "gold:100 ");
    CHECK(link.pending().empty());
}

TEST_CASE_FIXTURE(Predicting, "nothing predicted becomes local, or outlasts the link") {
    CHECK(refused(link.predict(1, inventory.trade().move(pack, player, ore))).reason ==
          Reason::not_linked);
    CHECK(refused(link.predict(1, purchase(101))).reason == Reason::not_enough);
    ok(link.predict(1, purchase(10)));
    CHECK(test::mistakes_in([&] { CHECK_FALSE(link.predict(1, purchase(10))); }) ==
          test::Containing{"still pending"});
    link = {};
    link.reject(1);
    for (const auto item : catalog.items()) CHECK(inventory.total(item) == 0);
}

TEST_CASE_FIXTURE(Predicting, "a predicted claim uses up its key only when it is confirmed") {
    const auto claim = inventory.trade().once("gift").add(purse, gold, 5);
    ok(link.predict(1, claim));
    CHECK(refused(link.predict(2, claim)).reason == Reason::already_done);
    link.reject(1);
    ok(link.predict(2, claim));
    link.confirm(2, 12);
    ok(link.apply_delta(11, Message{coins(50)}));
    CHECK(slots(purse) == "gold:55");
    CHECK(inventory.was_done("gift"));
}

TEST_CASE_FIXTURE(Predicting, "a bag that the server has overfilled can still be sold from") {
    ok(link.predict(1, inventory.trade().place(link.find(1), pack, 7)));
    ok(inventory.set_limits(pack, {.slots = 2}));
    CHECK(slots(pack) == "ore:5 sword:1*");
    ok(link.apply_delta(11, Message{packed(3, "bar", 1), packed(4, "bar", 9)}));
    ok(link.predict(2, inventory.trade().remove(link.find(4), 2)));
    CHECK(refused(link.predict(3, inventory.trade().add(pack, sword))).reason == Reason::no_space);
}

TEST_CASE_FIXTURE(Predicting,
                  "a rule that throws as a trade runs again does not hold up the server") {
    ok(link.predict(1, purchase(10)));
    on_rule = [] { throw std::runtime_error("script"); };
    CHECK(test::mistakes_in([&] { ok(link.apply_delta(11, Message{coins(70)})); }) ==
          test::Containing{"request 1"});
    CHECK(shown() == "gold:70 ore:5 sword:1*");
}

TEST_CASE_FIXTURE(Predicting, "a listener may answer or predict while it hears a prediction") {
    const auto local_server = inventory.subscribe(
        [&] {
            link.reject(1);
            ok(link.predict(2, purchase(1)));
        },
        {.once = true});
    ok(link.predict(1, sale(link.find(2))));
    CHECK(shown() == "gold:99 ore:5 sword:1* bar:2*");
}

TEST_CASE_FIXTURE(Predicting, "hundreds of sales that are confirmed in turn each run only once") {
    constexpr std::uint64_t sales = 400;
    Message junk;
    for (std::uint64_t uid = 100; uid < 100 + sales; ++uid) junk.push_back(packed(uid, "sword", 1));
    ok(link.apply_delta(11, junk));
    std::uint64_t runs = 0;
    on_rule = [&] { ++runs; };
    for (const ServerEntry& sold : junk) ok(link.predict(sold.uid, sale(link.find(sold.uid))));

    uikit::Count earned = 100;
    for (const ServerEntry& sold : junk) {
        link.confirm(sold.uid, *link.number() + 1);
        ok(link.apply_delta(*link.number() + 1, Message{{.uid = sold.uid}, coins(earned += 30)}));
    }
    CHECK(runs == sales);
    CHECK(shown() == "gold:12100 ore:5 sword:1*");
}

TEST_CASE_FIXTURE(Predicting, "a server that never answers cannot pile up trades without end") {
    const auto tip = inventory.trade().add(purse, gold);
    std::uint64_t request = 0;
    while (link.predict(request, tip)) ++request;
    CHECK(request == uikit::ServerBag::max_pending);
    CHECK(refused(link.predict(request, tip)).reason == Reason::too_many_pending);
    ok(link.apply_delta(11, Message{coins(4)}));
    CHECK(slots(purse) == "gold:4100");
}

TEST_CASE_FIXTURE(Predicting, "one account's confirmed claim does not refuse another's") {
    const auto claim = inventory.trade().once("day 1").add(purse, gold, 5);
    for (const char* account : {"ada", "bo", "bo"}) {
        link = uikit::ServerBag(inventory, {pack, purse}, account);
        ok(link.apply_snapshot(1, Message{}));
        ok(link.predict(1, claim));
        link.confirm(1, 1);
        CHECK(refused(link.predict(2, claim)).reason == Reason::already_done);
        CHECK(ok(inventory.snapshot()).once_keys.empty());
    }
    link = {};
    CHECK_FALSE(inventory.was_done("day 1"));
}

TEST_CASE_FIXTURE(Predicting, "a predicted overflow says how much went where") {
    ok(inventory.set_limits(pack, {.slots = 2}));
    const auto loot = link.predict(1, inventory.trade().add(pack, ore, 21).overflow(pack, purse));
    CHECK(loot.arrived(pack) == 15);
    CHECK(loot.arrived(purse) == 6);
}

}  // namespace prediction_test
