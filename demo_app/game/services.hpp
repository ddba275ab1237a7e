#pragma once

#include <demo_app/game/frame_budget.hpp>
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
/// Each model adds a collection named after its screen below `home`, and the menu finds its badges
/// by those names.
struct Services {
    Services(std::size_t worker_count, FrameBudget::Clock clock)
        : workers(worker_count), budget(clock) {}

    uikit::Log log{{.level = uikit::LogLevel::debug, .sink = {}}};
    uikit::ThreadPool workers;
    FrameBudget budget;
    uikit::Scheduler tasks;
    uikit::EventBus bus;
    uikit::EventQueue events{bus};
    uikit::Bindings bindings;
    uikit::Commands commands;

    uikit::RedDots dots;
    uikit::Dot home = dots.add_collection("home");
};

}  // namespace demo
