#include <uikit/core/log.hpp>

#include <uikit/core/assert.hpp>
#include <uikit/core/message.hpp>
#include <uikit/core/scope_exit.hpp>
#include <uikit/log/detail/terminal.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

namespace uikit {
namespace {

constexpr int max_logged_depth = 64;

bool nests_deeper_than(const nlohmann::json& value, int depth) {
    if (!value.is_structured()) return false;
    return depth == 0 || std::any_of(value.begin(), value.end(), [&](const nlohmann::json& part) {
               return nests_deeper_than(part, depth - 1);
           });
}

std::string harmless_json(const nlohmann::json& object) {
    if (nests_deeper_than(object, max_logged_depth)) {
        return detail::concat("\"(nested more than ", max_logged_depth, " deep)\"");
    }
    const std::string dumped =
        object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    // JSON lets DEL and the C1 controls through, and terminals obey them.
    std::string text;
    for (std::string_view rest = dumped; !rest.empty();) {
        const detail::CodePoint c = detail::first_code_point(rest);
        if (c.value >= 0x7F && c.value <= 0x9F) {
            text += "\\u" + detail::hex(c.value, 4);
        } else {
            text += rest.substr(0, c.size);
        }
        rest.remove_prefix(c.size);
    }
    return text;
}

std::string log_line(const LogRecord& record, std::string_view color, std::string_view plain) {
    std::array<char, 32> time{};
    if (record.time != 0) {
        static_cast<void>(std::snprintf(time.data(), time.size(), "%.3f ", record.time));
    }
    return detail::concat(time.data(), color, to_string(record.level), plain, " [", record.channel,
                          "] ", record.text, record.object.empty() ? "" : " ", record.object);
}

}  // namespace

std::string LogRecord::line() const {
    return log_line(*this, "", "");
}

std::string_view to_string(LogLevel level) noexcept {
    constexpr std::array<std::string_view, 6> names{"trace",   "debug", "info",
                                                    "warning", "error", "off"};
    return names[std::min(static_cast<std::size_t>(level), names.size() - 1)];
}

LogSink stream_sink(std::FILE* stream, LogColor color) {
    if (!UIKIT_EXPECT(stream, "stream_sink: the stream is null; did the file open?")) return {};
    const bool colored =
        color == LogColor::always || (color == LogColor::automatic && detail::wants_color(stream));
    return [stream, colored](const LogRecord& record) {
        constexpr std::array<std::string_view, 6> colors{"\x1b[90m", "\x1b[36m", "\x1b[32m",
                                                         "\x1b[33m", "\x1b[31m", ""};
        const std::string line =
            (colored ? log_line(record, colors[static_cast<std::size_t>(record.level)], "\x1b[0m")
                     : record.line()) +
            '\n';
        // A debug log has nowhere to report that it cannot be written.
        static_cast<void>(std::fwrite(line.data(), 1, line.size(), stream));
        static_cast<void>(std::fflush(stream));
    };
}

struct Log::State {
    LogChannel::Data& channel(Log& log, std::string_view name) {
        const auto [entry, added] = channels.try_emplace(std::string(name));
        if (added) {
            entry->second.log = &log;
            entry->second.name = detail::printable(name);
            entry->second.level = options.level;
        }
        return entry->second;
    }

    void add(LogRecord record) {
        const std::lock_guard lock(mutex);
        if (!UIKIT_EXPECT(!reading, "Log::read: the visitor must not log")) return;
        record.time = options.clock ? options.clock() : 0;
        record.number = ++newest;
        if (history.size() < options.history) {
            history.push_back(record);
        } else if (!history.empty()) {
            at(record.number) = record;
        }
        if (in_sink || !options.sink) return;
        in_sink = true;
        const detail::ScopeExit done([this] { in_sink = false; });
        options.sink(record);
    }

    LogRecord& at(std::uint64_t number) {
        return history[static_cast<std::size_t>((number - 1) % history.size())];
    }

    LogOptions options;
    std::recursive_mutex mutex;  // so that a sink may log
    std::map<std::string, LogChannel::Data> channels;
    std::vector<LogRecord> history;  // a ring
    std::uint64_t newest = 0;
    bool in_sink = false;
    bool reading = false;
};

Log::Log(LogOptions options) : state_(std::make_unique<State>()) {
    state_->options = std::move(options);
}

Log::~Log() = default;

LogChannel Log::channel(std::string_view name) {
    const std::lock_guard lock(state_->mutex);
    return LogChannel(&state_->channel(*this, name));
}

void Log::set_level(LogLevel level) {
    const std::lock_guard lock(state_->mutex);
    state_->options.level = level;
    for (auto& [name, data] : state_->channels) {
        if (!data.has_own_level) data.level = level;
    }
}

void Log::set_level(std::string_view channel, LogLevel level) {
    const std::lock_guard lock(state_->mutex);
    LogChannel::Data& data = state_->channel(*this, channel);
    data.has_own_level = true;
    data.level = level;
}

void Log::set_sink(LogSink sink) {
    const std::lock_guard lock(state_->mutex);
    if (UIKIT_EXPECT(!state_->in_sink, "Log::set_sink: a sink cannot replace itself")) {
        std::swap(state_->options.sink, sink);
    }
}

std::uint64_t Log::read(std::uint64_t after, CallbackRef<void(const LogRecord&)> visit) const {
    State& state = *state_;
    const std::lock_guard lock(state.mutex);
    const detail::ScopeExit done(
        [&state, before = std::exchange(state.reading, true)] { state.reading = before; });
    const std::uint64_t dropped = state.newest - state.history.size();
    for (std::uint64_t number = std::max(after, dropped); number < state.newest;) {
        visit(state.at(++number));
    }
    return state.newest;
}

void LogChannel::record(LogLevel level, std::string_view text, const nlohmann::json* object) const {
    data_->log->state_->add({.level = level,
                             .channel = data_->name,
                             .text = detail::printable(text),
                             .object = object != nullptr ? harmless_json(*object) : ""});
}

}  // namespace uikit
