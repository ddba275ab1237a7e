#include <demo_app/game/game.hpp>
#include <demo_app/screens/sale_draft.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <tests/ui/counting_clock.hpp>
#include <uikit/list/virtual_list.hpp>

#include <map>
#include <string>
#include <utility>

using test::ok;

namespace {

constexpr uikit::Slot many = 12'000;

/// The game with no window.
struct BusyBag {
    BusyBag() { game.begin(); }

    uikit::Result<> send(auto command) { return game.services.commands.send(command); }
    void finish_job() {
        for (float before = 0; game.bag_jobs.busy(); game.update(1.0 / 60)) {
            REQUIRE(std::exchange(before, game.bag_jobs.progress()) <= game.bag_jobs.progress());
        }
    }
    const uikit::Bag& bag() const { return game.bags.inventory()[game.bags.bag()]; }
    std::map<uikit::ItemId, uikit::Count> counts() const {
        std::map<uikit::ItemId, uikit::Count> held;
        for (const uikit::Entry& entry : bag()) held[entry.item] += entry.count;
        return held;
    }

    demo::Game game{ok(demo::load_content({.folder = test::source_file("demo_app/data")},
                                          [](double) { return true; })),
                    {.clock = test::counting_clock}};
};

}  // namespace

TEST_CASE_FIXTURE(BusyBag, "many entries are added, tidied and removed over frames") {
    const auto own = counts();
    const uikit::Slot own_entries = bag().size();
    ok(send(demo::AddMillion{many}));
    CHECK(game.bag_jobs.busy());
    CHECK(bag().size() < many);
    CHECK_FALSE(send(demo::TidyBag{}));
    finish_job();
    CHECK(bag().size() == own_entries + many);
    CHECK(bag().new_count() == many);

    const auto all = counts();
    ok(send(demo::TidyBag{}));
    finish_job();
    CHECK(counts() == all);
    CHECK(bag().size() < many);
    CHECK(bag().extent() == bag().size());

    ok(send(demo::RemoveMillion{}));
    finish_job();
    CHECK(counts() == own);
    CHECK(bag().extent() == own_entries);
    CHECK_FALSE(game.million.in_bag());
}

TEST_CASE_FIXTURE(BusyBag, "a save in the middle of a job is whole, and loading it stops the job") {
    const auto own = counts();
    ok(send(demo::AddMillion{many}));
    const auto at_the_save = counts();
    const std::string saved = ok(game.save.to_bytes());
    ok(game.save.parse(saved));
    CHECK_FALSE(game.bag_jobs.busy());
    game.update(1.0 / 60);
    CHECK(counts() == at_the_save);

    ok(send(demo::RemoveMillion{}));
    finish_job();
    CHECK(counts() == own);
}

TEST_CASE_FIXTURE(BusyBag, "removing stops the adding, and keeps what the player gains meanwhile") {
    auto own = counts();
    ok(send(demo::AddMillion{many}));
    ok(send(demo::RemoveMillion{}));
    const uikit::ItemId wood = game.content->catalog.find("wood");
    ok(game.bags.inventory().trade().add(game.bags.bag(), wood, 3).commit());
    own[wood] += 3;
    finish_job();
    CHECK(counts() == own);
}

TEST_CASE_FIXTURE(BusyBag, "a stack that is let go while a huge sale is being priced is not sold") {
    ok(send(demo::AddMillion{many}));
    finish_job();
    uikit::BagView view(game.bags.inventory(), game.bags.bag());
    uikit::VirtualList rows({.selection = uikit::SelectionMode::multiple});
    rows.show(view.rows());
    rows.selection().select_all();
    demo::SaleDraft draft(game.market, view, rows.selection());
    draft.start();
    REQUIRE_FALSE(draft.work());
    rows.selection().pick(0, uikit::Pick::toggle);
    do {
        rows.advance(0.01);
    } while (!draft.work());
    CHECK(draft.stacks() == bag().size() - 1);

    draft.start();
    REQUIRE_FALSE(draft.work());
    rows.selection().clear();
    rows.advance(0.01);
    CHECK_FALSE(draft.work());  // no sale of nothing is offered
    CHECK_FALSE(draft.busy());
}
