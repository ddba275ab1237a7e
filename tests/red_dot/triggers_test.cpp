#include <tests/inventory/village.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/binding/observable.hpp>
#include <uikit/events/event_bus.hpp>
#include <uikit/inventory/new_item_dots.hpp>
#include <uikit/red_dot/red_dots.hpp>

using uikit::Dot;
using uikit::RedDots;

TEST_CASE("a bus event dirties a module, with or without a key") {
    struct Arrived {};
    enum class Box { mail, news };
    uikit::EventBus bus;
    RedDots dots;
    const Dot any = dots.dirty_on<Arrived>(dots.add_module("any", [] { return 1; }), bus);
    const Dot mail = dots.add_module("mail", [] { return 1; });
    dots.dirty_on<Arrived>(mail, bus, Box::mail);
    dots.dirty_on<Arrived>(mail, bus, "gift");
    const auto dirtied_by = [&](auto... key) {
        dots.flush();
        bus.publish(key..., Arrived{});
        return std::pair(dots.info(any).dirty, dots.info(mail).dirty);
    };
    CHECK(dirtied_by() == std::pair(true, false));
    CHECK(dirtied_by(Box::mail) == std::pair(false, true));
    CHECK(dirtied_by("gift") == std::pair(false, true));
    CHECK(dirtied_by(Box::news) == std::pair(false, false));
}

TEST_CASE_FIXTURE(test::Village, "any source dirties a module, or a collection's condition") {
    RedDots dots;
    uikit::Bindings bindings;
    uikit::Observable<int> day(bindings, 0);
    const Dot trades = dots.dirty_on(dots.add_module("trades", [&] { return events; }), inventory);
    bool open = false;
    const Dot shop =
        dots.dirty_on(dots.add_collection("shop", {.when = [&] { return open; }}, {trades}), day);
    dots.flush();
    give(player, ore, 16);
    open = true;
    CHECK(dots.audit().at(0).text ==
          test::Containing{"the condition of \"shop\" was not marked dirty"});
    day.set(1);
    bindings.flush();
    dots.flush();
    CHECK(dots.value(shop) == 1);
}

TEST_CASE_FIXTURE(test::Village, "a misspelt parent of a bag's dots is reported by name") {
    RedDots dots;
    const uikit::BagId pack = inventory.add_bag("pack", {.marks_new = true});
    CHECK(test::mistakes_in([&] {
              const uikit::NewItemDots fresh(dots, "bag", inventory, pack,
                                             {.parent = dots.find("hoem")});
          }) == test::Containing{"\"hoem\""});
}
