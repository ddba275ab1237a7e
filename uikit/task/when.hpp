#pragma once

#include <uikit/core/assert.hpp>
#include <uikit/task/task.hpp>
#include <uikit/task/wait.hpp>

#include <cstddef>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

// These run tasks side by side, taking turns on the thread that owns the `Scheduler`. The tasks
// start in the order given, each running until it waits. When one throws, the others are cancelled
// and the exception travels on; a failed `Result` is a value like any other. In a tuple or a
// variant, `std::monostate` stands for `void`.

namespace uikit {

namespace detail {

template <class Variant, std::size_t Index = 0, class First, class... Rest>
Variant take_winner(std::size_t winner, const First& first, const Rest&... rest) {
    if constexpr (sizeof...(Rest) > 0) {
        if (winner != Index) return take_winner<Variant, Index + 1>(winner, rest...);
    }
    return Variant(std::in_place_index<Index>, TaskAccess::take(first));
}

}  // namespace detail

/// Waits for every task, and gives their results in order.
template <class... T>
Task<std::tuple<detail::Returned<T>...>> when_all(Task<T>... tasks) {
    detail::AwaitStack& stack = co_await detail::CurrentStack{};
    detail::Join join(stack, detail::Join::Until::all, sizeof...(T));
    (join.add(detail::TaskAccess::frame(tasks)), ...);
    co_await join.start();
    join.rethrow();
    co_return std::tuple<detail::Returned<T>...>{detail::TaskAccess::take(tasks)...};
}

/// Waits for every task of a list, and gives their results in order. An empty list is done at once.
template <class T>
Task<std::conditional_t<std::is_void_v<T>, void, std::vector<detail::Returned<T>>>> when_all(
    std::vector<Task<T>> tasks) {
    detail::AwaitStack& stack = co_await detail::CurrentStack{};
    detail::Join join(stack, detail::Join::Until::all, tasks.size());
    for (const Task<T>& task : tasks) join.add(detail::TaskAccess::frame(task));
    co_await join.start();
    join.rethrow();
    if constexpr (!std::is_void_v<T>) {
        std::vector<T> results;
        results.reserve(tasks.size());
        for (const Task<T>& task : tasks) results.push_back(detail::TaskAccess::take(task));
        co_return results;
    }
}

/// Waits for the first task to finish, and cancels the others before going on. The variant's index
/// says which it was.
template <class... T>
    requires(sizeof...(T) > 0)
Task<std::variant<detail::Returned<T>...>> when_any(Task<T>... tasks) {
    detail::AwaitStack& stack = co_await detail::CurrentStack{};
    detail::Join join(stack, detail::Join::Until::any, sizeof...(T));
    (join.add(detail::TaskAccess::frame(tasks)), ...);
    co_await join.start();
    co_return detail::take_winner<std::variant<detail::Returned<T>...>>(join.last(), tasks...);
}

/// Waits for the first task of a list, and gives its position and result. An empty list has no
/// first: that is reported, and the wait lasts until it is cancelled or times out.
template <class T>
Task<std::pair<std::size_t, detail::Returned<T>>> when_any(std::vector<Task<T>> tasks) {
    detail::AwaitStack& stack = co_await detail::CurrentStack{};
    if (tasks.empty()) {
        UIKIT_MISTAKE(stack.in_task("when_any: there is no task to wait for; test the list first"));
        co_await stack.wait_for_ever();
    }
    detail::Join join(stack, detail::Join::Until::any, tasks.size());
    for (const Task<T>& task : tasks) join.add(detail::TaskAccess::frame(task));
    co_await join.start();
    co_return {join.last(), detail::TaskAccess::take(tasks[join.last()])};
}

/// Gives the task's result, or cancels the task and gives nothing if the time runs out first. The
/// clock is the real one unless told otherwise, so that a timeout also ends while the game is
/// paused.
template <class T>
Task<std::optional<detail::Returned<T>>> with_timeout(Task<T> task, double seconds,
                                                      TaskClock clock = TaskClock::real) {
    auto first = co_await when_any(std::move(task), delay(seconds, clock));
    if (first.index() != 0) co_return std::nullopt;
    co_return std::make_optional(std::move(*std::get_if<0>(&first)));
}

}  // namespace uikit
