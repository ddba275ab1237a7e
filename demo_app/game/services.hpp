#pragma once

#include <uikit/binding/commands.hpp>
#include <uikit/binding/observable.hpp>
#include <uikit/core/executor.hpp>
#include <uikit/core/log.hpp>
#include <uikit/events/event_bus.hpp>
#include <uikit/events/event_queue.hpp>
#include <uikit/red_dot/red_dots.hpp>
#include <uikit/task/scheduler.hpp>

#include <string>

namespace demo {

/// The red-dot switches. Saves hold these numbers, so new ones go at the end.
enum Switch : int {
    new_items_switch,
    craftable_switch,
    new_quests_switch,
    complete_quests_switch,
    unread_mail_switch,
    attachments_switch,
};

/// An event: a line for the player, shown for a few seconds.
struct Toast {
    enum class Tone { news, gain, refusal };

    std::string text{};
    Tone tone = Tone::news;
};

/// The parts of uikit that all models share.
///
/// Each model adds a collection named after its screen to the graphs that it uses, and the menu
/// finds its badges by those names. `home` watches them all.
struct Services {
    explicit Services(std::size_t worker_count) : workers(worker_count) {}

    uikit::Log log{{.level = uikit::LogLevel::debug, .sink = {}}};
    uikit::ThreadPool workers;
    uikit::Scheduler tasks;
    uikit::EventBus bus;
    uikit::EventQueue events{bus};
    uikit::Bindings bindings;
    uikit::Commands commands;

    uikit::RedDots dots;         ///< Counts.
    uikit::RedDots new_labels;   ///< "New" labels.
    uikit::RedDots done_labels;  ///< "Done" labels.
    uikit::Dot home = dots.add_collection("home");

    /// Makes `parent` count `child`. A failure, as after a clash of ids in a table, is logged.
    void link_dots(uikit::Dot parent, uikit::Dot child) {
        const auto linked = dots.link(parent, child);
        if (!linked) log.channel("dots").error(linked.error().message());
    }
    /// Adds a collection to `dots`, below `home`.
    uikit::Dot add_menu_dot(std::string_view screen) {
        const uikit::Dot dot = dots.add_collection(screen);
        link_dots(home, dot);
        return dot;
    }
};

}  // namespace demo
