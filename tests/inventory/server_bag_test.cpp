#include <uikit/inventory/server_bag.hpp>

#include <tests/inventory/saved_village.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/inventory/bag_view.hpp>

#include <cmath>
#include <stdexcept>

using test::ok;
using test::refusal;
using test::SavedVillage;
using uikit::ServerBag;
using uikit::SyncError;

namespace {

using Message = std::vector<uikit::ServerEntry>;

struct Online : test::Village {
    Online() { ok(server.apply_snapshot(10, Message{{71, "ore", 5}, {72, "sword", 1, 0}})); }

    uikit::BagId pack = inventory.add_bag("pack", {.marks_new = true});
    uikit::ServerBag server{inventory, pack};
};

TEST_CASE_FIXTURE(SavedVillage, "linking an unsaved bag does not make its stock the player's") {
    const auto demo = inventory.add_bag("demo", {.saved = false});
    give(demo, gold, 100);
    ServerBag link(inventory, demo);
    load(text());
    link = {};
    CHECK(inventory.total(gold) == 0);
}

}  // namespace

TEST_CASE_FIXTURE(Online, "a delta is one change set, and entries keep their ids") {
    CHECK(slots(pack) == "sword:1 ore:5");
    const auto stack = server.find(71);
    events = 0;
    ok(server.apply_delta(11, Message{{73, "bar", 99},
                                      {71, "ore", 8, 0},
                                      {72, "sword", 1, 1, uikit::Properties{{"attack", 2}}}}));
    CHECK(slots(pack) == "ore:8* sword:1{attack=2} bar:99*");
    CHECK(events == 1);
    CHECK(entry(pack, 0) == stack);
    CHECK(server.uid_of(stack) == 71);

    ok(server.apply_delta(12, Message{{.uid = 71}, {74, "gold", 1}}));
    CHECK(slots(pack) == "gold:1* sword:1{attack=2} bar:99*");
    CHECK_FALSE(server.uid_of(stack));
    CHECK_FALSE(server.find(71));
}

TEST_CASE_FIXTURE(Online, "a gap or a repeat is noticed and changes nothing") {
    const Message more{{71, "ore", 6}};
    CHECK(server.apply_delta(10, more).error().kind == SyncError::Kind::repeat);
    CHECK(server.apply_snapshot(9, more).error().kind == SyncError::Kind::repeat);
    const auto early = server.apply_delta(12, more);
    CHECK(refusal(early) == "message 12 came before message 11");
    CHECK(early.error().kind == SyncError::Kind::gap);
    CHECK(early.error().expected == 11);
    CHECK(early.error().received == 12);
    CHECK(slots(pack) == "sword:1 ore:5");

    ok(server.apply_snapshot(12, more));
    CHECK(slots(pack) == "- ore:6*");
    ok(server.apply_delta(13, Message{}));

    server.restart();
    CHECK(refusal(server.apply_delta(1, more)) == "message 1 came before any snapshot");
    events = 0;
    ok(server.apply_snapshot(0, more));
    CHECK(events == 0);
}

TEST_CASE_FIXTURE(Online, "a message that contradicts itself is refused whole") {
    const auto with = [&](uikit::ServerEntry bad) {
        return refusal(server.apply_delta(11, Message{{71, "ore", 9}, std::move(bad)}));
    };
    CHECK(with({80, "bar", -1}) == "message 11: uid 80: the count is -1");
    CHECK(with({71, "ore", 1}) == "message 11: uid 71: it is listed twice");
    CHECK(with({80, "bar", 1, 0}) == "message 11: uid 80: slot 0 is taken");
    CHECK(with({80, "bar", 1, -2}) == "message 11: uid 80: there is no slot -2");
    CHECK(with({80, "ore", uikit::unlimited}) == test::Containing{"would pass"});
    CHECK(slots(pack) == "sword:1 ore:5");
    CHECK(server.number() == 10);
}

TEST_CASE_FIXTURE(Online, "an item that this build lacks is reported, and the rest applies") {
    ok(server.apply_delta(11, Message{{90, "dlc_hat", 1}, {71, "ore", 4}}));
    CHECK(slots(pack) == "sword:1 ore:4");
    REQUIRE(server.unknown_items().size() == 1);
    CHECK(server.unknown_items()[0].item == "dlc_hat");
    ok(server.apply_delta(12, Message{{.uid = 90}}));
    CHECK(server.unknown_items().empty());
}

TEST_CASE_FIXTURE(Online,
                  "the client may ask about a server's bag and see its items, not change it") {
    const auto smelt = inventory.trade().remove(pack, ore, 5).add(pack, bar);
    ok(smelt.dry_run());
    CHECK(test::refused(smelt.commit()).reason == test::Reason::server_owned);
    ok(server.apply_delta(11, Message{{71, "ore", 6}}));
    inventory.mark_seen(pack);
    CHECK(slots(pack) == "sword:1 ore:6");
}

TEST_CASE("a server's items never become local, whenever the link ends") {
    std::string saved = SavedVillage().text();
    for (int run = 0; run < 4; ++run) {
        SavedVillage game;
        game.load(saved);
        CHECK(game.inventory.total(game.gold) == 0);
        CHECK(game.inventory.kept_aside().empty());
        ServerBag link(game.inventory, game.player);
        ok(link.apply_snapshot(1, Message{{1, "gold", 100}}));
        saved = game.text();
        link = {};
        CHECK_FALSE(game.inventory.trade().remove(game.player, game.gold).commit());
        CHECK(game.text() == saved);
    }
}

TEST_CASE_FIXTURE(SavedVillage, "local items are saved while a link lasts, and return after it") {
    give(player, gold, 100);
    ServerBag link(inventory, player);
    SUBCASE("before any snapshot") {}
    SUBCASE("after one with the same item") {
        ok(link.apply_snapshot(1, Message{{1, "gold", 7}}));
        CHECK(slots(player) == "gold:7");
    }
    SUBCASE("after a load") {
        CHECK(load(text()) == test::Containing{"kept aside: a server owns the bag"});
    }
    SavedVillage offline;
    CHECK(offline.load(text()).empty());
    CHECK(offline.slots(offline.player) == "gold:100");
    link = {};
    CHECK(slots(player) == "gold:100");
    CHECK(inventory.kept_aside().empty());
}

TEST_CASE_FIXTURE(SavedVillage, "linking a shop that starts afresh does not pile up its stock") {
    inventory.define_bag("stall", {.drops = {{ore, 2}}}, {.saved = false});
    const auto stall = ok(inventory.open_bag("stall"));
    ServerBag link(inventory, stall);
    load(text());
    link = {};
    CHECK(slots(stall) == "ore:2");
}

TEST_CASE_FIXTURE(Online, "a new link takes over on reconnecting, and the bag does not flicker") {
    const auto stack = server.find(71);
    events = 0;
    server = ServerBag(inventory, pack);
    CHECK(test::refused(inventory.trade().clear(pack).commit()).reason ==
          test::Reason::server_owned);
    ok(server.apply_snapshot(1, Message{{71, "ore", 5}, {72, "sword", 1}}));
    CHECK(server.find(71) == stack);
    CHECK(events == 0);

    ServerBag newer(inventory, pack);
    CHECK(server.apply_delta(2, Message{}).error().kind == SyncError::Kind::unlinked);
    server = {};
    CHECK(slots(pack) == "sword:1 ore:5");
    newer = ServerBag(inventory, player);
    CHECK(slots(pack).empty());
}

TEST_CASE_FIXTURE(Online, "a listener may replace the link whose message it hears") {
    const auto reconnect =
        inventory.subscribe([&] { server = ServerBag(inventory, pack); }, {.once = true});
    ok(server.apply_delta(11, Message{{71, "ore", 6}}));
    CHECK(slots(pack) == "sword:1 ore:6*");
    ok(server.apply_snapshot(1, Message{}));
}

TEST_CASE_FIXTURE(Online, "a link that ends badly still leaves no server item to trade") {
    SUBCASE("a listener throws") {
        const auto failing = inventory.subscribe([] { throw std::runtime_error("ui"); });
        CHECK(test::mistakes_in([&] { server = {}; }) == test::Containing{"threw"});
    }
    SUBCASE("inside a filter") {
        const auto ending = [&](const uikit::Entry&) {
            server = {};
            return true;
        };
        CHECK(test::mistakes_in([&] { uikit::BagView(inventory, pack, {.filter = ending}); }) ==
              test::Containing{"only read"});
    }
    CHECK_FALSE(inventory.trade().move(pack, player, ore).commit());
}

TEST_CASE_FIXTURE(Online,
                  "a server's stack may have properties, and is refused a number that is not") {
    ok(server.apply_snapshot(
        11, Message{{.uid = 1, .item = "ore", .count = 20, .properties = {{"bound", true}}},
                    {.uid = 2, .item = "ore", .count = 1, .is_unique = true}}));
    CHECK(slots(pack) == "ore:20{bound=true}* ore:1");
    CHECK(inventory.find(server.find(2))->is_unique);
    CHECK(refusal(server.apply_delta(12, Message{{3, "ore", 1, {}, {{"luck", std::nan("")}}}})) ==
          test::Containing{"not finite"});
}

TEST_CASE_FIXTURE(test::Village, "one message moves a sword between bags, and it is not new") {
    const auto pack = inventory.add_bag("pack", {.marks_new = true});
    const auto hand = inventory.add_bag("hand", {.marks_new = true});
    ServerBag link(inventory, {pack, hand});
    const auto sword_in = [](const char* bag, uikit::Count count = 1, std::uint64_t uid = 5) {
        return uikit::ServerEntry{.uid = uid, .item = "sword", .count = count, .bag = bag};
    };
    ok(link.apply_snapshot(1, Message{sword_in("pack")}));
    const auto prized = link.find(5);
    std::vector<uikit::EntryChange> heard;
    const auto listening = inventory.subscribe([&](const uikit::ChangeSet& changes) {
        heard.insert(heard.end(), changes.entries.begin(), changes.entries.end());
    });

    SUBCASE("by naming its new bag") {
        ok(link.apply_delta(2, Message{sword_in("hand")}));
    }
    SUBCASE("with its old bag's loss") {
        ok(link.apply_delta(2, Message{sword_in("pack", 0), sword_in("hand")}));
    }
    SUBCASE("with that loss a message late") {
        ok(link.apply_delta(2, Message{sword_in("hand")}));
        ok(link.apply_delta(3, Message{sword_in("pack", 0)}));
    }
    SUBCASE("in a snapshot") {
        ok(link.apply_snapshot(2, Message{sword_in("hand")}));
    }
    REQUIRE(heard.size() == 1);
    CHECK((heard[0].before.bag == pack && heard[0].after.bag == hand));
    CHECK(heard[0].after.id == prized);
    CHECK(slots(hand) == "sword:1");

    const std::uint64_t next = *link.number() + 1;
    CHECK(refusal(link.apply_delta(next, Message{sword_in("")})) ==
          test::Containing{"names no bag"});
    CHECK(refusal(link.apply_delta(next, Message{sword_in("player")})) ==
          test::Containing{"the link has no bag \"player\""});
    CHECK(refusal(link.apply_delta(next, Message{sword_in("pack"), sword_in("hand")})) ==
          test::Containing{"twice"});
    ok(link.apply_delta(next, Message{{.uid = 5}, sword_in("pack", 1, 6)}));
    CHECK(slots(pack) == "sword:1");

    const ServerBag other(inventory, hand);
    CHECK(slots(pack).empty());
    CHECK(link.apply_snapshot(9, {}).error().kind == SyncError::Kind::unlinked);
}

TEST_CASE_FIXTURE(Online, "an entry in a far slot costs a bag and its view little memory") {
    uikit::BagView view(inventory, pack);
    const test::Allocations allocations;
    ok(server.apply_delta(11, Message{{80, "bar", 1, 16'000'000}}));
    ok(server.apply_delta(12, Message{{81, "bar", 2, 9'000'000}}));
    CHECK(allocations.bytes() < 8'000'000);
    REQUIRE(view.count() == 4);
    CHECK(view[2].slot == 9'000'000);
    CHECK(view.row_of(server.find(80)) == 3);
    CHECK(uikit::BagView(inventory, pack)[3].slot == 16'000'000);

    ok(server.apply_delta(13, Message{{.uid = 80}}));
    CHECK(inventory[pack].extent() == 9'000'001);
    CHECK(view.count() == 3);
}

TEST_CASE_FIXTURE(Online, "a bag that grows below a far entry is not sorted again and again") {
    int comparisons = 0;
    uikit::BagView view(inventory, pack, {.less = [&](const auto& a, const auto& b) {
                            ++comparisons;
                            return a.count < b.count;
                        }});
    Message entries{{80, "bar", 1, 16'000'000}};
    for (std::uint64_t uid = 100; uid < 17'000; ++uid) entries.push_back({uid, "bar", 1});
    ok(server.apply_snapshot(11, entries));
    comparisons = 0;
    for (std::uint64_t uid = 17'000; uid < 17'300; ++uid) {
        ok(server.apply_delta(*server.number() + 1, Message{{uid, "bar", 1}}));
    }
    CHECK(comparisons < 300 * 40);
    CHECK(view.rows().item(17'199) == 17'199);
    CHECK(view[17'200].slot == 16'000'000);
}
