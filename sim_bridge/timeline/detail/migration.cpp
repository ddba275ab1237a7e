#include <sim_bridge/timeline/detail/migration.hpp>

#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/state/schema.hpp>

namespace sim_bridge::detail {
namespace {

uikit::Result<> migrate_commands(const SimCode& code, History& history) {
    const Schema& list = *history.type.commands;
    if (code.migrate_command == nullptr) return check_grown_layout(list, *code.type.commands);

    const auto element = std::make_shared<Schema>(list);
    element->root = list.types[list.root].members[0].type;
    return history.rewrite_commands([&](std::string_view old) -> uikit::Result<std::string> {
        std::string commands(old.substr(0, sizeof(Count)));
        Parts parts(list.view(old));
        for (Part part; parts.next(part);) {
            const uikit::Result<Snapshot> command =
                code.migrate_command(history.type.version, Snapshot(element, part.value.bytes()));
            if (!command) return command.error();
            commands += command->bytes();
        }
        return commands;
    });
}

}  // namespace

bool needs_migration(const SimCode& code, const Replay& replay) {
    return replay.sim_name() == code.type.name && replay.sim_version() < code.type.version &&
           (code.migrate_setup != nullptr || code.migrate_command != nullptr);
}

uikit::Result<Replay> migrated(const SimCode& code, const Replay& replay) {
    const auto refusal = [&](std::string_view part, const uikit::Error& error) {
        return make_error(ErrorCode::conflict, "cannot migrate the replay from version ",
                          replay.sim_version(), " of ", in_quotes(code.type.name), ": in the ",
                          part, ", ", error.message());
    };
    History history = replay.history();
    if (auto same = check_grown_layout(*history.type.state, *code.type.state); !same)
        return refusal("state", same.error());
    if (auto rewritten = migrate_commands(code, history); !rewritten)
        return refusal("commands", rewritten.error());
    if (code.migrate_setup != nullptr) {
        uikit::Result<Snapshot> setup = code.migrate_setup(history.type.version, history.setup);
        if (!setup) return refusal("setup", setup.error());
        history.setup = *std::move(setup);
    }
    history.adopt_events(code.type.events);
    history.type = code.type;
    return Replay(std::move(history));
}

}  // namespace sim_bridge::detail
