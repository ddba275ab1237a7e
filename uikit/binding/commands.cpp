#include <uikit/binding/commands.hpp>

#include <uikit/core/assert.hpp>
#include <uikit/core/message.hpp>
#include <uikit/core/scope_exit.hpp>

#include <algorithm>
#include <deque>
#include <unordered_map>
#include <vector>

namespace uikit {
namespace {

/// `game::Buy<game::Sword>` gives `Buy<game::Sword>`.
std::string_view unqualified(std::string_view name) {
    std::size_t start = 0;
    int nesting = 0;
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (name[i] == '<' || name[i] == '(') ++nesting;
        if (name[i] == '>' || name[i] == ')') --nesting;
        if (name[i] == ':' && nesting == 0) start = i + 1;
    }
    return name.substr(start);
}

}  // namespace

struct Commands::State {
    static constexpr int max_depth = 32;

    struct Entry {
        detail::TypeId type;
        Route route;
    };

    State(const CommandOptions& options, std::pmr::memory_resource* memory)
        : routes(memory), records(options.log_size, memory), working(1, memory), closed(memory) {}

    Route* find(const detail::TypeId& type) {
        const auto [first, last] = routes.equal_range(type.hash);
        const auto found =
            std::find_if(first, last, [&](const auto& entry) { return entry.second.type == type; });
        return found != last ? &found->second.route : nullptr;
    }

    CommandRecord* logged(std::uint64_t number) {
        if (sent - number >= kept) return nullptr;
        return &records[static_cast<std::size_t>(number % records.size())];
    }

    void open(CommandRecord& record, std::string_view name) {
        record.number = ++sent;
        record.name = name;
        record.error.clear();
        record.depth = depth;
        record.outcome = CommandRecord::Outcome::running;
        kept = std::min(kept + 1, records.size());
        if (CommandRecord* copy = logged(record.number)) *copy = record;
    }

    void close(CommandRecord& record, CommandRecord::Outcome outcome, std::string_view error) {
        record.outcome = outcome;
        record.error = error;
        if (CommandRecord* copy = logged(record.number)) *copy = record;
    }

    void call_handler(const detail::TypeId& type, const void* call, CommandRecord& record) {
        bool returned = false;
        ++depth;
        const detail::ScopeExit done([&] {
            --depth;
            if (returned) return;
            close(record, CommandRecord::Outcome::refused, "the handler threw an exception");
        });
        find(type)->publish({call});
        returned = true;
    }

    std::pmr::unordered_multimap<std::uint64_t, Entry> routes;  // by the type's hash
    std::pmr::vector<CommandRecord> records;                    // a ring, by number
    // The records of the sends under way. The log only has copies, since nested sends may push a
    // record out of it before its listeners have heard it.
    std::pmr::deque<CommandRecord> working;
    std::size_t under_way = 0;
    Signal<CommandRecord> closed;
    std::uint64_t sent = 0;
    std::size_t kept = 0;
    int depth = 0;
};

Commands::Commands(CommandOptions options, std::pmr::memory_resource* memory)
    : state_(std::make_shared<State>(options, memory)) {}

Commands::Route* Commands::vacant_route(const detail::TypeId& type) {
    if (!UIKIT_EXPECT(!handles(type),
                      detail::concat("Commands::handle: ", type.name,
                                     " already has a handler; end that one first"))) {
        return nullptr;
    }
    if (Route* known = state_->find(type)) return known;
    State::Entry entry{type, Route(state_->routes.get_allocator().resource())};
    return &state_->routes.emplace(type.hash, std::move(entry))->second.route;
}

bool Commands::handles(const detail::TypeId& type) const noexcept {
    const Route* route = state_->find(type);
    return route != nullptr && route->listener_count() > 0;
}

Result<> Commands::run(const detail::TypeId& type, const void* call,
                       CallbackRef<void(std::string&)> describe,
                       CallbackRef<const Error*()> refusal) {
    const std::shared_ptr<State> kept = state_;
    State& state = *kept;
    if (state.under_way == state.working.size()) state.working.emplace_back();
    CommandRecord& record = state.working[state.under_way++];
    const detail::ScopeExit done([&] { --state.under_way; });
    record.details.clear();
    describe(record.details);
    state.open(record, unqualified(type.name));

    const auto fail = [&](ErrorCode code, const std::string& cause) {
        state.close(record, CommandRecord::Outcome::refused, cause);
        state.closed.publish(record);
        return Error(code, cause);
    };
    if (!UIKIT_EXPECT(handles(type), detail::concat("Commands::send: ", type.name,
                                                    " has no handler; keep the subscription that "
                                                    "`handle` returns, or ask `handles` first"))) {
        return fail(ErrorCode::not_found, detail::concat(type.name, " has no handler"));
    }
    if (!UIKIT_EXPECT(state.depth < State::max_depth,
                      detail::concat("Commands::send: runaway recursion: handlers keep sending ",
                                     type.name))) {
        return fail(ErrorCode::wrong_state, detail::concat(type.name, " is nested too deeply"));
    }
    state.call_handler(type, call, record);
    if (const Error* error = refusal()) {
        state.close(record, CommandRecord::Outcome::refused, error->message());
    } else {
        state.close(record, CommandRecord::Outcome::done, {});
    }
    state.closed.publish(record);
    return {};
}

std::size_t Commands::log_size() const noexcept {
    return state_->kept;
}

const CommandRecord& Commands::log_at(std::size_t index) const {
    static const CommandRecord blank;
    if (!UIKIT_EXPECT(index < state_->kept,
                      detail::concat("Commands::log_at: ", index, " is not below log_size()")))
        return blank;
    return *state_->logged(state_->sent - state_->kept + 1 + index);
}

void Commands::clear_log() noexcept {
    state_->kept = 0;
}

Signal<CommandRecord>& Commands::records() const noexcept {
    return state_->closed;
}

}  // namespace uikit
