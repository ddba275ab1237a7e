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

    struct Route {
        detail::TypeId type;
        detail::ListenerList handler;
    };

    State(const CommandOptions& options, std::pmr::memory_resource* memory)
        : routes(memory), records(options.log_size, memory), working(1, memory), closed(memory) {}

    detail::ListenerList* find(const detail::TypeId& type) {
        const auto [first, last] = routes.equal_range(type.hash);
        const auto found =
            std::find_if(first, last, [&](const auto& entry) { return entry.second.type == type; });
        return found != last ? &found->second.handler : nullptr;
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
            if (!returned)
                close(record, CommandRecord::Outcome::refused, "the handler threw an exception");
        });
        find(type)->publish(call);
        returned = true;
    }

    std::pmr::unordered_multimap<std::uint64_t, Route> routes;
    std::pmr::vector<CommandRecord> records;  // a ring, by number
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
    : state_(std::make_unique<State>(options, memory)) {}

Commands::~Commands() {
    UIKIT_ASSERT(state_->under_way == 0,
                 "a Commands was destroyed by one of its own handlers or listeners");
}

Subscription Commands::add(const detail::TypeId& type, detail::ErasedListener handler) {
    if (!UIKIT_EXPECT(!handles(type),
                      detail::concat("Commands::handle: ", type.name,
                                     " already has a handler; end that one first"))) {
        return {};
    }
    detail::ListenerList* list = state_->find(type);
    if (list == nullptr) {
        auto& routes = state_->routes;
        State::Route route{type, detail::ListenerList(routes.get_allocator().resource())};
        list = &routes.emplace(type.hash, std::move(route))->second.handler;
    }
    return list->add(std::move(handler), {});
}

bool Commands::handles(const detail::TypeId& type) const noexcept {
    const detail::ListenerList* list = state_->find(type);
    return list != nullptr && list->size() > 0;
}

Result<> Commands::run(const detail::TypeId& type, const void* call,
                       CallbackRef<void(std::string&)> describe,
                       CallbackRef<const Error*()> refusal) {
    State& state = *state_;
    if (state.under_way == state.working.size()) state.working.emplace_back();
    CommandRecord& record = state.working[state.under_way++];
    const detail::ScopeExit done([&] { --state.under_way; });
    record.details.clear();
    describe(record.details);
    state.open(record, unqualified(type.name));

    const bool too_deep = state.depth >= State::max_depth;
    if (too_deep || !handles(type)) {
        const std::string cause = detail::concat(
            type.name, too_deep ? " is in a runaway recursion: handlers keep sending commands"
                                : " has no handler; keep the subscription that `handle` returns");
        state.close(record, CommandRecord::Outcome::refused, cause);
        UIKIT_MISTAKE("Commands::send: " + cause);
        state.closed.publish(record);
        return Error(cause);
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
    UIKIT_ASSERT(index < state_->kept, "Commands::log_at: the index is not below log_size()");
    return *state_->logged(state_->sent - state_->kept + 1 + index);
}

void Commands::clear_log() noexcept {
    state_->kept = 0;
}

Signal<CommandRecord>& Commands::records() const noexcept {
    return state_->closed;
}

}  // namespace uikit
