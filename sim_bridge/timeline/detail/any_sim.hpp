#pragma once

#include <sim_bridge/state/sim.hpp>
#include <sim_bridge/state/snapshot.hpp>
#include <sim_bridge/timeline/detail/history.hpp>

#include <iterator>
#include <memory>
#include <variant>
#include <vector>

namespace sim_bridge::detail {

class AnySim;

/// A sim's code, without an instance of it.
struct SimCode {
    SimType type;
    /// `like` is null, or an `AnySim::decoded_setup` for `setup` to be read over. What is dear to
    /// read, such as rules that are stored as text, can then be kept if it is the same.
    uikit::Result<std::unique_ptr<AnySim>> (*create)(const Snapshot& setup, const void* like);
    // The sim's optional hooks, or null.
    uikit::Result<Snapshot> (*migrate_setup)(std::uint32_t version, const Snapshot&) = nullptr;
    uikit::Result<Snapshot> (*migrate_command)(std::uint32_t version, const Snapshot&) = nullptr;
    uikit::Result<Snapshot> (*change_setup)(const Snapshot&,
                                            std::span<const SetupChange>) = nullptr;
};

/// A sim with its type erased, which keeps the timeline's logic out of templates.
class AnySim {
public:
    virtual ~AnySim() = default;

    [[nodiscard]] virtual const SimCode& code() const = 0;
    [[nodiscard]] virtual Snapshot setup() const = 0;
    /// A copy of the setup in its own type, or null unless the sim has `shares_setup`.
    [[nodiscard]] virtual std::shared_ptr<const void> decoded_setup() const { return nullptr; }
    [[nodiscard]] virtual Names names() const = 0;
    virtual void capture(Snapshot& state) const = 0;
    virtual uikit::Result<> restore(const Snapshot& state) = 0;
    /// Whether the bytes are a list of commands that `step` can read.
    virtual uikit::Result<> check_commands(std::string_view commands) const = 0;
    /// `commands` passed `check_bytes`.
    virtual void step(std::string_view commands, Players players, Checkpoint checkpoint) = 0;
    [[nodiscard]] virtual std::uint64_t event_marks() const = 0;
    /// The list of the last step's events. A sim that has none leaves `events` alone.
    virtual void capture_events(Snapshot& events) const = 0;
    [[nodiscard]] virtual bool finished() const = 0;
};

template <class S>
concept HasEvents = requires(const S& sim) { sim.events(); };
template <class S>
concept HasSetup = requires(const S& sim) { sim.setup(); };
template <class S>
using SetupOf = std::remove_cvref_t<decltype(std::declval<const S&>().setup())>;
template <class S>
concept KeepsSetup = HasSetup<S> && requires { requires S::shares_setup; };
template <class S>
concept HasRestoreHook =
    requires(S& sim) { sim.after_restore(); } || requires(S& sim) { after_restore(sim); };
template <class S>
using EventOf = std::remove_cvref_t<decltype(*std::begin(std::declval<const S&>().events()))>;

template <class T>
inline constexpr bool is_variant = false;
template <class... Ts>
inline constexpr bool is_variant<std::variant<Ts...>> = true;

/// The bit that stands for an event's kind, or 0 beyond the first 64 kinds.
template <class Event>
std::uint64_t event_mark(const Event& event) noexcept {
    std::size_t kind = 0;
    if constexpr (is_variant<Event>) kind = event.index();
    return kind < 64 ? std::uint64_t{1} << kind : 0;
}

/// The names of the kinds in a list of events.
std::vector<std::string> event_kinds(const Schema& list);

/// Room to copy a sim's events into, since they may come as any range.
template <class S>
struct EventList : std::type_identity<std::monostate> {};
template <HasEvents S>
struct EventList<S> : std::type_identity<std::vector<EventOf<S>>> {};

template <Sim S>
class SimOf final : public AnySim {
public:
    static_assert(!std::is_same_v<typename S::Command, bool>, "wrap a bool Command in a struct");
    using Commands = std::vector<typename S::Command>;

    explicit SimOf(S&& owned) : sim(std::move(owned)) {}

    static const SimCode& static_code() {
        static const SimCode code = with_hooks({describe(), create});
        return code;
    }
    [[nodiscard]] const SimCode& code() const override { return static_code(); }

    [[nodiscard]] Snapshot setup() const override {
        if constexpr (HasSetup<S>) {
            return Snapshot::of(sim.setup());
        } else {
            return Snapshot::of(std::monostate{});
        }
    }

    [[nodiscard]] std::shared_ptr<const void> decoded_setup() const override {
        if constexpr (KeepsSetup<S>) {
            return std::make_shared<const SetupOf<S>>(sim.setup());
        } else {
            return nullptr;
        }
    }

    [[nodiscard]] Names names() const override {
        const Names own = Names::of(sim);
        return own.empty() ? Names::of(state_of(sim)) : own;
    }

    void capture(Snapshot& state) const override { state.capture(state_of(sim)); }

    uikit::Result<> restore(const Snapshot& state) override {
        if constexpr (has_separate_state && !HasRestoreHook<S>) {
            return state.restore(sim.state());
        } else if constexpr (has_separate_state) {
            // The sim's own hook may refuse too, after its state has been replaced.
            const Snapshot before = Snapshot::of(state_of(sim));
            auto restored = restore_separate(state);
            if (!restored) static_cast<void>(restore_separate(before));
            return restored;
        } else {
            return state.restore(sim);
        }
    }

    uikit::Result<> check_commands(std::string_view commands) const override {
        Commands read;
        return decode(commands, read);
    }

    void step(std::string_view commands, Players players, Checkpoint checkpoint) override {
        if (!state_type<Commands>().read(&commands_, commands)) commands_.clear();
        const std::span<const typename S::Command> frame(commands_);
        if constexpr (StepsWith<S, Players, Checkpoint>) {
            sim.step(frame, players, checkpoint);
        } else if constexpr (StepsWith<S, Checkpoint>) {
            sim.step(frame, checkpoint);
        } else if constexpr (StepsWith<S, Players>) {
            sim.step(frame, players);
        } else {
            sim.step(frame);
        }
    }

    [[nodiscard]] std::uint64_t event_marks() const override {
        std::uint64_t marks = 0;
        if constexpr (HasEvents<S>) {
            for (const auto& event : sim.events()) marks |= event_mark(event);
        }
        return marks;
    }

    void capture_events([[maybe_unused]] Snapshot& events) const override {
        if constexpr (HasEvents<S>) {
            events_.clear();
            for (const auto& event : sim.events()) events_.push_back(event);
            events.capture(events_);
        }
    }

    [[nodiscard]] bool finished() const override {
        if constexpr (requires { sim.finished(); }) {
            return sim.finished();
        } else {
            return false;
        }
    }

    S sim;

private:
    static constexpr bool has_separate_state = !Customised<S>;

    static auto& state_of(auto& self) {
        if constexpr (has_separate_state) {
            static_assert(
                requires { self.state(); },
                "A sim declares its fields with SIM_BRIDGE_FIELDS, or has a state() that does.");
            return self.state();
        } else {
            return self;
        }
    }

    uikit::Result<> restore_separate(const Snapshot& state) {
        if (auto restored = state.restore(state_of(sim)); !restored) return restored;
        Reader hooks{nullptr};
        hooks.restored(sim);
        if (hooks.refusal) return *hooks.refusal;
        return {};
    }

    static SimType describe() {
        using State = std::remove_cvref_t<decltype(state_of(std::declval<S&>()))>;
        SimType type{.name = "sim",
                     .version = 1,
                     .ticks_per_second = 30,
                     .state = state_type<State>().schema,
                     .commands = state_type<Commands>().schema};
        if constexpr (requires { type.name = *&S::name; }) {
            type.name = S::name;
        }
        if constexpr (requires { std::integral_constant<std::uint32_t, S::version>(); }) {
            type.version = S::version;
        }
        if constexpr (requires { std::integral_constant<int, S::ticks_per_second>(); }) {
            static_assert(S::ticks_per_second > 0);
            type.ticks_per_second = S::ticks_per_second;
        }
        if constexpr (HasEvents<S>) {
            type.events = state_type<std::vector<EventOf<S>>>().schema;
            type.event_kinds = event_kinds(*type.events);
        }
        return type;
    }

    template <class T>
    static uikit::Result<Snapshot> captured(const uikit::Result<T>& result) {
        if (!result) return result.error();
        return Snapshot::of(*result);
    }

    static SimCode with_hooks(SimCode code) {
        if constexpr (requires { &S::migrate_setup; }) {
            code.migrate_setup = [](std::uint32_t version, const Snapshot& setup) {
                return captured<SetupOf<S>>(S::migrate_setup(version, setup));
            };
        }
        if constexpr (requires { &S::migrate_command; }) {
            code.migrate_command = [](std::uint32_t version, const Snapshot& command) {
                return captured<typename S::Command>(S::migrate_command(version, command));
            };
        }
        if constexpr (requires { &S::change_setup; }) {
            code.change_setup = [](const Snapshot& stored, std::span<const SetupChange> changes) {
                SetupOf<S> setup{};
                const uikit::Result<> read = stored.restore(setup);
                return read ? captured(S::change_setup(std::move(setup), changes)) : read.error();
            };
        }
        return code;
    }

    static uikit::Result<std::unique_ptr<AnySim>> create(const Snapshot& stored,
                                                         [[maybe_unused]] const void* like) {
        if constexpr (HasSetup<S>) {
            SetupOf<S> setup{};
            if constexpr (KeepsSetup<S>) {
                if (like != nullptr) setup = *static_cast<const SetupOf<S>*>(like);
            }
            if (auto read = stored.restore(setup); !read) return read.error();
            uikit::Result<S> created = S::create(std::move(setup));
            if (!created) return created.error();
            return std::make_unique<SimOf>(std::move(*created));
        } else {
            return std::make_unique<SimOf>(S{});
        }
    }

    Commands commands_;
    mutable typename EventList<S>::type events_;
};

}  // namespace sim_bridge::detail
