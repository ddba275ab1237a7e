#include <uikit/binding/commands.hpp>

#include <uikit/core/assert.hpp>
#include <uikit/core/detail/scope_exit.hpp>
#include <uikit/core/detail/text.hpp>

#include <algorithm>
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

    explicit State(const CommandOptions& options)
        : routes(options.memory),
          records(options.log_size, options.memory),
          closed(options.memory) {}

    detail::ListenerList* find(const detail::TypeId& type) {
        const auto [first, last] = routes.equal_range(type.hash);
        const auto found =
            std::find_if(first, last, [&](const auto& entry) { return entry.second.type == type; });
        return found != last ? &found->second.handler : nullptr;
    }

    std::pmr::unordered_multimap<std::uint64_t, Route> routes;
    std::pmr::vector<CommandRecord> records;  // a ring, by number
    Signal<CommandRecord> closed;
    std::uint64_t sent = 0;
    std::size_t kept = 0;
    int depth = 0;
};

Commands::Commands(CommandOptions options) : state_(std::make_unique<State>(options)) {}

Commands::~Commands() {
    UIKIT_ASSERT(state_->depth == 0, "a Commands was destroyed by one of its own handlers");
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

Result<> Commands::run(const detail::TypeId& type, const void* call, std::uint64_t number) {
    const bool too_deep = state_->depth >= State::max_depth;
    if (too_deep || !handles(type)) {
        const std::string cause = detail::concat(
            type.name, too_deep ? " is in a runaway recursion: handlers keep sending commands"
                                : " has no handler; keep the subscription that `handle` returns");
        UIKIT_MISTAKE("Commands::send: " + cause);
        return Error(cause);
    }
    bool returned = false;
    ++state_->depth;
    const detail::ScopeExit done([&] {
        --state_->depth;
        if (CommandRecord* record = returned ? nullptr : find_record(number)) {
            record->outcome = CommandRecord::Outcome::refused;
            record->error = "the handler threw an exception";
        }
    });
    state_->find(type)->publish(call);
    returned = true;
    return {};
}

std::uint64_t Commands::open_record(const detail::TypeId& type) {
    const std::uint64_t number = ++state_->sent;
    state_->kept = std::min(state_->kept + 1, state_->records.size());
    if (CommandRecord* record = find_record(number)) {
        record->number = number;
        record->name = unqualified(type.name);
        record->details.clear();
        record->error.clear();
        record->depth = state_->depth;
        record->outcome = CommandRecord::Outcome::running;
    }
    return number;
}

CommandRecord* Commands::find_record(std::uint64_t number) const noexcept {
    if (state_->sent - number >= state_->kept) return nullptr;
    return &state_->records[static_cast<std::size_t>(number % state_->records.size())];
}

void Commands::close_record(std::uint64_t number, const Error* error) {
    CommandRecord* record = find_record(number);
    if (record == nullptr) return;
    record->outcome =
        error != nullptr ? CommandRecord::Outcome::refused : CommandRecord::Outcome::done;
    if (error != nullptr) record->error = error->message();
    state_->closed.publish(*record);
}

std::size_t Commands::log_size() const noexcept {
    return state_->kept;
}

const CommandRecord& Commands::log_at(std::size_t index) const {
    UIKIT_ASSERT(index < state_->kept, "Commands::log_at: the index is not below log_size()");
    return *find_record(state_->sent - state_->kept + 1 + index);
}

void Commands::clear_log() noexcept {
    state_->kept = 0;
}

Subscription Commands::subscribe(Callback<void(const CommandRecord&)> listener) {
    return state_->closed.subscribe(std::move(listener));
}

}  // namespace uikit
