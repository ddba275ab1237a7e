// "New" marks on a server's bag, over restarts and accounts.

#include <tests/inventory/saved_village.hpp>
#include <uikit/inventory/server_bag.hpp>

namespace server_marks_test {

using test::ok;
using uikit::ServerBag;
using Message = std::vector<uikit::ServerEntry>;

struct Run : test::SavedVillage {
    /// Logs in with 5 ore, and then loots a sword.
    void play_as(std::string_view account) {
        link = ServerBag(inventory, pack, account);
        ok(link.apply_snapshot(1, Message{{1, "ore", 5}}));
        ok(link.apply_delta(2, Message{{2, "sword", 1}}));
    }
    std::string log_in(std::string_view account, const Message& snapshot) {
        link = ServerBag(inventory, pack, account);
        ok(link.apply_snapshot(1, snapshot));
        return slots(pack);
    }

    uikit::BagId pack = inventory.add_bag("pack", {.marks_new = true});
    ServerBag link;
    const Message same{{1, "ore", 5}, {2, "sword", 1}};
    const Message richer{{1, "ore", 6}, {2, "sword", 1}, {3, "bar", 1}};
};

TEST_CASE_FIXTURE(Run, "marks on a server's bag outlast a restart") {
    for (const char* account : {"", "ada"}) {
        play_as(account);
        std::string saved = text();
        link = {};
        CHECK(text() == saved);

        Run offline;
        offline.load(saved);
        Run linked_first;
        linked_first.link = ServerBag(linked_first.inventory, linked_first.pack, account);
        linked_first.load(offline.text());
        Run next;
        next.load(linked_first.text());
        ok(linked_first.link.apply_snapshot(7, same));
        CHECK(linked_first.slots(pack) == "ore:5 sword:1*");
        CHECK(next.log_in(account, same) == "ore:5 sword:1*");

        next.inventory.mark_seen(next.pack);
        load(next.text());
        CHECK(log_in(account, same) == "ore:5 sword:1");
    }
}

TEST_CASE_FIXTURE(Run, "what a named account gained while away is new") {
    play_as("ada");
    SUBCASE("after reconnecting") {}
    SUBCASE("after a restart") {
        load(text());
    }
    CHECK(log_in("ada", richer) == "ore:6* sword:1* bar:1*");
}

TEST_CASE_FIXTURE(Run, "another account's first snapshot marks nothing") {
    play_as("ada");
    SUBCASE("in the same run") {}
    SUBCASE("from the same save") {
        load(text());
    }
    CHECK(log_in("bob", richer) == "ore:6 sword:1 bar:1");
    CHECK(log_in("ada", same) == "ore:5 sword:1*");
}

TEST_CASE_FIXTURE(Run, "with no account named, a new connection's first snapshot marks nothing") {
    play_as("");
    link.restart();
    ok(link.apply_snapshot(1, Message{{1, "ore", 9}, {2, "bar", 1}, {3, "gold", 1}}));
    CHECK(slots(pack) == "ore:9 bar:1 gold:1");
    ok(link.apply_delta(2, Message{{1, "ore", 10}}));
    CHECK(log_in("", Message{{1, "ore", 3}}) == "ore:3");
}

TEST_CASE_FIXTURE(Run, "marks outlast an update of the game that links one more bag") {
    play_as("ada");
    const std::string saved = text();
    link = {};
    load(saved);
    link = ServerBag(inventory, {player, pack}, "ada");
    ok(link.apply_snapshot(1, Message{{.uid = 2, .item = "sword", .count = 1, .bag = "pack"}}));
    CHECK(slots(pack) == "sword:1*");
}

TEST_CASE_FIXTURE(Run, "what the server only splits or enchants is not new") {
    log_in("", same);
    ok(link.apply_delta(2,
                        Message{{1, "ore", 2}, {3, "ore", 3}, {2, "sword", 1, {}, {{"plus", 1}}}}));
    CHECK(slots(pack) == "ore:2 sword:1{plus=1} ore:3");
}

TEST_CASE_FIXTURE(Run,
                  "a save holds the marks beneath a pending trade, and nothing that it shows") {
    play_as("ada");
    const std::string before = text();
    ok(link.predict(1,
                    inventory.trade().remove(pack, sword).add(pack, ore).add(pack, bar).once("x")));
    CHECK(text() == before);
    load(before);
    CHECK(link.pending().empty());
    ok(link.apply_snapshot(2, same));
    CHECK(slots(pack) == "ore:5 sword:1*");
}

}  // namespace server_marks_test
