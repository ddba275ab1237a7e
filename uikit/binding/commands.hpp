#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/core/result.hpp>
#include <uikit/core/type_id.hpp>
#include <uikit/events/detail/listener_list.hpp>
#include <uikit/events/signal.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace uikit {

/// One command that was sent.
struct CommandRecord {
    std::uint64_t number = 0;  ///< From 1, in the order of sending.
    std::string_view name{};   ///< The type's name, without its namespaces.
    std::string details{};     ///< What the command's `describe()` said, if it has one.
    std::string error{};       ///< The handler's message when it refused.
    int depth = 0;             ///< How many handlers were running when it was sent.
    enum class Outcome { running, done, refused } outcome = Outcome::running;
};

struct CommandOptions {
    std::size_t log_size = 256;  ///< How many records are kept. It may be 0.
};

namespace detail {

template <class Command>
struct ReplyOf {
    using Type = void;
};
template <class Command>
    requires requires { typename Command::Reply; }
struct ReplyOf<Command> {
    using Type = typename Command::Reply;
};

/// A handler's answer as a `Result<Reply>`, whichever error type it used.
template <class Reply, class Answer>
Result<Reply> to_reply(Answer&& answer) {
    if constexpr (std::is_convertible_v<Answer, Result<Reply>>) {
        return std::forward<Answer>(answer);
    } else {
        if (!answer) return Error(answer.error().message());
        if constexpr (std::is_void_v<Reply>) {
            return {};
        } else {
            return *std::forward<Answer>(answer);
        }
    }
}

}  // namespace detail

/// What sending a `Command` gives: `Result<Command::Reply>`, or `Result<>` if it names no `Reply`.
template <class Command>
using CommandResult = Result<typename detail::ReplyOf<Command>::Type>;

/// The one way in which screens change models. A command is a struct that says what the player
/// wants; its one handler does it or refuses, and the log remembers which.
///
///     struct Buy { int item; int count; };
///     auto buying = commands.handle<Buy>([&](const Buy& buy) { return shop.buy(buy.item); });
///     if (auto done = commands.send(Buy{sword, 1}); !done) toast(done.error().message());
///
/// It belongs to one thread. Handlers may send commands and end handlers, but not destroy it.
class Commands {
public:
    /// `memory` must outlive it.
    explicit Commands(CommandOptions options = {},
                      std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    Commands(const Commands&) = delete;
    Commands& operator=(const Commands&) = delete;
    ~Commands();

    /// `handler` takes a `const Command&` and returns the reply, nothing if there is none, or a
    /// `Result` of it with any error type. A second handler for one command is a mistake.
    template <class Command, std::invocable<const Command&> F>
    Subscription handle(F handler) {
        using Reply = typename detail::ReplyOf<Command>::Type;
        return add(detail::type_id<Command>,
                   [handler = std::move(handler)](const void* erased) mutable {
                       const auto& call = *static_cast<const Call<Command>*>(erased);
                       if constexpr (std::is_void_v<std::invoke_result_t<F&, const Command&>>) {
                           static_assert(std::is_void_v<Reply>,
                                         "this command's handler must return its Reply");
                           handler(call.command);
                           call.result.emplace();
                       } else {
                           call.result.emplace(detail::to_reply<Reply>(handler(call.command)));
                       }
                   });
    }

    /// Runs the handler now. Having none is a mistake, and so is nesting 32 deep.
    template <class Command>
    CommandResult<Command> send(const Command& command) {
        std::optional<CommandResult<Command>> result;
        const Call<Command> call{command, result};
        const auto describe = [&]([[maybe_unused]] std::string& details) {
            if constexpr (requires { std::string_view(command.describe()); }) {
                details = command.describe();
            }
        };
        const auto refusal = [&] { return *result ? nullptr : &result->error(); };
        if (Result<> ran = run(detail::type_id<Command>, &call, describe, refusal); !ran) {
            return ran.error();
        }
        return std::move(*result);
    }

    /// The newest records, oldest first. A reference is valid until the next `send`.
    [[nodiscard]] std::size_t log_size() const noexcept;
    [[nodiscard]] const CommandRecord& log_at(std::size_t index) const;
    void clear_log() noexcept;
    /// Hears each `CommandRecord` once its handler has returned, whether or not the log holds it.
    template <detail::ListenerOf<CommandRecord> F>
    Subscription subscribe(F listener, SubscribeOptions options = {}) const {
        return records().subscribe(std::move(listener), options);
    }

private:
    template <class Command>
    struct Call {
        const Command& command;
        std::optional<CommandResult<Command>>& result;
    };
    struct State;

    [[nodiscard]] Signal<CommandRecord>& records() const noexcept;
    Subscription add(const detail::TypeId& type, detail::ErasedListener handler);
    [[nodiscard]] bool handles(const detail::TypeId& type) const noexcept;
    Result<> run(const detail::TypeId& type, const void* call,
                 CallbackRef<void(std::string&)> describe, CallbackRef<const Error*()> refusal);

    std::unique_ptr<State> state_;
};

}  // namespace uikit
