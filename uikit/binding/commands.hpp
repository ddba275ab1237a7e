#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/core/result.hpp>
#include <uikit/core/type_id.hpp>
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

/// The log's record of one command that was sent.
struct CommandRecord {
    std::uint64_t number = 0;  ///< From 1, in the order of sending.
    std::string_view name{};   ///< The type's name, without its namespaces.
    std::string details{};     ///< What the command's `describe()` said, if it has one.
    std::string error{};       ///< The handler's message when it refused.
    int depth = 0;             ///< How many handlers were running when it was sent.
    enum class Outcome { running, done, refused } outcome = Outcome::running;
};

struct CommandOptions {
    std::size_t log_size = 256;  ///< How many records are kept. 0 keeps none.
};

/// Why a command that names a `Refusal` type failed: an `Error` that also carries the handler's own
/// refusal, for the sender to branch on.
template <class Refusal>
class CommandError : public Error {
public:
    // NOLINTNEXTLINE(google-explicit-constructor): a failure that is no refusal is a plain Error
    CommandError(Error error) : Error(std::move(error)) {}
    explicit CommandError(Refusal refusal)
        : Error(refusal.message()), refusal_(std::move(refusal)) {}

    /// What the handler refused with. Null if the command failed for another reason, such as having
    /// no handler, which `code()` then gives.
    [[nodiscard]] const Refusal* refusal() const noexcept {
        return refusal_ ? &*refusal_ : nullptr;
    }

private:
    std::optional<Refusal> refusal_;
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

template <class Command>
struct ErrorOf {
    using Type = Error;
};
template <class Command>
    requires requires { typename Command::Refusal; }
struct ErrorOf<Command> {
    using Type = CommandError<typename Command::Refusal>;
};

}  // namespace detail

/// What sending a `Command` gives. The value is a `Command::Reply`, or nothing if it names none.
/// The error is a `CommandError<Command::Refusal>`, or an `Error` if it names none.
template <class Command>
using CommandResult =
    Result<typename detail::ReplyOf<Command>::Type, typename detail::ErrorOf<Command>::Type>;

namespace detail {

/// Calls a handler, and converts whatever it returns to the command's result.
template <class Command, class F>
CommandResult<Command> call_handler(F& handler, const Command& command) {
    using Answer = std::invoke_result_t<F&, const Command&>;
    using Failure = typename ErrorOf<Command>::Type;
    constexpr bool has_reply = !std::is_void_v<typename ReplyOf<Command>::Type>;
    if constexpr (std::is_void_v<Answer>) {
        static_assert(!has_reply, "this command's handler must return its Reply");
        handler(command);
        return {};
    } else if constexpr (std::is_convertible_v<Answer, CommandResult<Command>>) {
        return handler(command);
    } else {
        auto answer = handler(command);
        if (!answer) {
            if constexpr (std::is_constructible_v<Failure, decltype(answer.error())>) {
                // NOLINTNEXTLINE(cppcoreguidelines-slicing): this command names no such Refusal
                return Failure(answer.error());
            } else {
                static_assert(
                    std::same_as<Failure, Error>,
                    "this command's handler must fail with its Refusal, or with an Error");
                return Error(answer.error().message());
            }
        }
        if constexpr (has_reply) {
            return *std::move(answer);
        } else {
            return {};
        }
    }
}

}  // namespace detail

/// The one way in which screens change models. A command is a struct that says what the player
/// wants; its one handler does it or refuses, and the log remembers which.
///
///     struct Buy { int item; int count; };
///     auto buying = commands.handle<Buy>([&](const Buy& buy) { return shop.buy(buy.item); });
///     if (auto done = commands.send(Buy{sword, 1}); !done) toast(done.error().message());
///
/// Use it on one thread only. A handler may send commands, end handlers, and destroy this object.
class Commands {
public:
    /// `memory` must outlive this object.
    explicit Commands(CommandOptions options = {},
                      std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    Commands(const Commands&) = delete;
    Commands& operator=(const Commands&) = delete;

    /// Gives `Command` its handler, for as long as the subscription lasts. `handler` takes a
    /// `const Command&` and returns the reply, nothing if there is none, or a `Result` of it. A
    /// second handler for one command is reported, and not added.
    template <class Command, std::invocable<const Command&> F>
    Subscription handle(F handler) {
        Route* route = vacant_route(detail::type_id<Command>);
        if (route == nullptr) return {};
        return route->subscribe([handler = std::move(handler)](ErasedCall erased) mutable {
            const auto& call = *static_cast<const Call<Command>*>(erased.call);
            call.result.emplace(detail::call_handler(handler, call.command));
        });
    }
    /// Whether `Command` has a handler, for a sender that may outlive the screen that handles it.
    template <class Command>
    [[nodiscard]] bool handles() const noexcept {
        return handles(detail::type_id<Command>);
    }

    /// Runs the command's handler now, and returns its answer. With no handler the error's code is
    /// `not_found`, and nested 32 deep it is `wrong_state`. Both are also reported to the assert
    /// hook.
    template <class Command>
    CommandResult<Command> send(const Command& command) {
        std::optional<CommandResult<Command>> result;
        const Call<Command> call{command, result};
        const auto describe = [&]([[maybe_unused]] std::string& details) {
            if constexpr (requires { std::string_view(command.describe()); }) {
                details = command.describe();
            }
        };
        const auto refusal = [&]() -> const Error* { return *result ? nullptr : &result->error(); };
        if (Result<> ran = run(detail::type_id<Command>, &call, describe, refusal); !ran) {
            return typename detail::ErrorOf<Command>::Type(ran.error());
        }
        return std::move(*result);
    }

    /// How many records the log holds.
    [[nodiscard]] std::size_t log_size() const noexcept;
    /// A record of the log, oldest first, valid until the next `send`. An index beyond the log is
    /// reported, and gives a blank record.
    [[nodiscard]] const CommandRecord& log_at(std::size_t index) const;
    void clear_log() noexcept;
    /// Calls `listener` with each command's `CommandRecord` once its handler has returned, whether
    /// or not the log holds the record.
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
    struct ErasedCall {
        const void* call;
    };
    /// Takes a `Call` to the handler, which is its one listener.
    using Route = Signal<ErasedCall>;
    struct State;

    [[nodiscard]] Signal<CommandRecord>& records() const noexcept;
    [[nodiscard]] Route* vacant_route(const detail::TypeId& type);
    [[nodiscard]] bool handles(const detail::TypeId& type) const noexcept;
    Result<> run(const detail::TypeId& type, const void* call,
                 CallbackRef<void(std::string&)> describe, CallbackRef<const Error*()> refusal);

    std::shared_ptr<State> state_;  // shared with each send, whose handler may destroy this object
};

}  // namespace uikit
