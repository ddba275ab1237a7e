#include <uikit/events/event_bus.hpp>
#include <uikit/red_dot/dot_file.hpp>
#include <uikit/red_dot/row_dots.hpp>
#include <uikit/red_dot/seen_marks.hpp>
#include <uikit/save/save_game.hpp>

#include <cstdio>

struct MailArrived {};

constexpr const char* designers_file = R"({
  "version": 2,
  "collections": {
    "home": ["inbox", "new items"],
    "inbox": ["mail", "news"]
  },
  "modules": {"mail": {"switch": 0}}
})";

int main() {
    uikit::EventBus bus;
    uikit::RedDots dots;

    int unread = 0;
    auto mail = dots.add_module("mail", [&] { return unread; });
    dots.dirty_on<MailArrived>(mail, bus);

    uikit::SeenMarks seen(dots);
    seen.set_version(seen.add_versioned("news"), 7);

    uikit::RowDots fresh(dots, "new items");
    fresh.light(1001);

    uikit::DotFile file(dots);
    if (auto loaded = file.parse(designers_file); !loaded) {
        std::puts(loaded.error().message().c_str());
    }

    uikit::SaveGame save;
    save.add_section("dot switches", dots.save_section());
    save.add_section("seen", seen.save_section());
    save.add_section("new items", fresh.save_section());

    auto watching = dots.subscribe(
        "home", [](std::int64_t count) { std::printf("home: %d\n", static_cast<int>(count)); });
    unread = 3;
    bus.publish(MailArrived{});
    dots.flush();
    dots.mark_seen(dots.find("home"));  // the news and the item; mail must be read
    dots.flush();

    unread = 0;  // and nobody says so
    for (const auto& fault : dots.audit()) std::puts(fault.text.c_str());
}
