#pragma once

#include <uikit/core/callback.hpp>

#include <nlohmann/json_fwd.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace uikit {

enum class LogLevel : std::uint8_t { trace, debug, info, warning, error, off };

/// "trace", "debug" and so on.
[[nodiscard]] std::string_view to_string(LogLevel level) noexcept;

/// One entry. Its texts are valid UTF-8 on one line: control characters and stray bytes are
/// escaped.
struct LogRecord {
    std::uint64_t number = 0;  ///< From 1.
    double time = 0;           ///< From `LogOptions::clock`.
    LogLevel level = LogLevel::info;
    std::string channel{};
    std::string text{};
    std::string object{};  ///< JSON, or empty.

    /// `warning [net] timed out {"tries":3}`, after the time if there is one.
    [[nodiscard]] std::string line() const;
};

/// Called on the thread that logs, one record at a time and in order. What a sink itself logs goes
/// only to the history.
using LogSink = Callback<void(const LogRecord&)>;

enum class LogColor {
    automatic,  ///< On a terminal, unless NO_COLOR is set and not empty, or TERM is "dumb".
    always,
    never,
};

/// Writes a line for each record. `stream` must outlive the sink.
[[nodiscard]] LogSink stream_sink(std::FILE* stream, LogColor color = LogColor::automatic);

struct LogOptions {
    LogLevel level = LogLevel::info;     ///< For channels without a level of their own.
    LogSink sink = stream_sink(stderr);  ///< May be empty.
    std::size_t history = 1000;          ///< How many records are kept for `Log::read`.
    Callback<double()> clock{};          ///< Seconds. Called like the sink, and must not log.
};

class Log;

/// What code logs to: a cheap, copyable name within a `Log`, which must outlive it. A default one
/// is always off. Safe from any thread.
class LogChannel {
public:
    LogChannel() noexcept = default;

    /// One relaxed load, and all that an entry below the level costs.
    [[nodiscard]] bool enabled(LogLevel level) const noexcept {
        return data_ != nullptr && level >= data_->level.load(std::memory_order_relaxed) &&
               level < LogLevel::off;
    }

    /// `text` is never a format.
    void write(LogLevel level, std::string_view text) const {
        if (enabled(level)) record(level, text, nullptr);
    }
    /// `object` is anything that nlohmann/json converts, and the caller includes its `json.hpp`.
    /// It is converted only when the level is on. Nesting beyond 64 is replaced by a remark.
    template <class Object, class Json = nlohmann::json>
    void write(LogLevel level, std::string_view text, const Object& object) const {
        if (!enabled(level)) return;
        const Json& json = object;
        record(level, text, &json);
    }

    void trace(std::string_view text, const auto&... object) const {
        write(LogLevel::trace, text, object...);
    }
    void debug(std::string_view text, const auto&... object) const {
        write(LogLevel::debug, text, object...);
    }
    void info(std::string_view text, const auto&... object) const {
        write(LogLevel::info, text, object...);
    }
    void warning(std::string_view text, const auto&... object) const {
        write(LogLevel::warning, text, object...);
    }
    void error(std::string_view text, const auto&... object) const {
        write(LogLevel::error, text, object...);
    }

private:
    friend class Log;
    struct Data {
        Log* log = nullptr;
        std::string name{};
        std::atomic<LogLevel> level{};
        bool has_own_level = false;
    };

    explicit LogChannel(const Data* data) noexcept : data_(data) {}
    void record(LogLevel level, std::string_view text, const nlohmann::json* object) const;

    const Data* data_ = nullptr;
};

/// A debug log with levels, channels and a short history. Every call is safe from any thread.
class Log {
public:
    explicit Log(LogOptions options = {});
    Log(const Log&) = delete;
    Log& operator=(const Log&) = delete;
    ~Log();

    /// The channel of that name, made on first use. It takes a lock, so keep what it returns.
    [[nodiscard]] LogChannel channel(std::string_view name);

    /// The lowest level that is logged, for the channels without their own, or for one channel.
    void set_level(LogLevel level);
    void set_level(std::string_view channel, LogLevel level);

    /// Once it returns, the old sink is not running and is never called again. Not from a sink.
    void set_sink(LogSink sink);

    /// Visits the kept records numbered above `after`, oldest first, and returns the newest number.
    /// Other threads wait meanwhile, and `visit` must not log.
    std::uint64_t read(std::uint64_t after, CallbackRef<void(const LogRecord&)> visit) const;

private:
    friend class LogChannel;
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace uikit

/// As `channel.level(text, object)`, but the arguments are not even evaluated when it is off.
///
///     UIKIT_LOG(net, debug, "reply from " + server, decode(packet));
#define UIKIT_LOG(channel, level, ...)                                      \
    do {                                                                    \
        const ::uikit::LogChannel uikit_log_channel = (channel);            \
        if (uikit_log_channel.enabled(::uikit::LogLevel::level)) {          \
            uikit_log_channel.write(::uikit::LogLevel::level, __VA_ARGS__); \
        }                                                                   \
    } while (false)
