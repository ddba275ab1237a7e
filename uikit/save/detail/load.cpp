#include <uikit/save/detail/load.hpp>

#include <uikit/core/message.hpp>

#include <algorithm>
#include <list>
#include <utility>

namespace uikit::detail {
namespace {

using FailureKind = LoadError::Kind;

/// About the share of a large load's time that parsing takes.
constexpr float parsing_share = 0.4F;

constexpr const char* malformed_migration =
    "the migration left a section without a version or data";

Result<> run_migration(const Migration& migrate, std::int64_t from, int to, nlohmann::json& data,
                       const Place& place) {
    for (; migrate && from < to; ++from) {
        const auto step =
            catching_json_errors([&] { return migrate(static_cast<int>(from), data); });
        if (!step) {
            return Error(
                place, concat("cannot migrate from version ", from, ": ", step.error().message()));
        }
    }
    return {};
}

/// Runs a section's migration on its member of `saved`, if it has one.
Result<> migrate_section(const NamedSection& named, nlohmann::json& saved, std::string_view file) {
    const auto entry = saved.find(named.name);
    if (entry == saved.end()) return {};
    const auto version = entry->find("version");
    if (version == entry->end() || !version->is_number_integer() ||
        version->get<std::int64_t>() < 1 || !entry->contains("data")) {
        return Error({.file = std::string(file)}, malformed_migration);
    }
    return run_migration(named.section.migrate, version->get<std::int64_t>(), named.section.version,
                         (*entry)["data"],
                         {.file = std::string(file), .within = place_in_section(named.name)});
}

bool same_sections(const SectionCopies& a, const SectionCopies& b) {
    return std::ranges::equal(a, b, [](const auto& one, const auto& other) {
        return one.first == other.first && one.second->version == other.second->version &&
               one.second->data == other.second->data;
    });
}

/// One section's load, all on the game's thread.
struct LoneLoad {
    Result<> run(const NamedSection& section, const SaveValue& saved) {
        auto read = loads.read({&section, 1}, saved);
        if (read) read = loads.run_deferred();
        if (read) loads.apply();
        loads.drop_applies();
        return read;
    }

    LoadProgress unwatched;
    SectionLoads loads{{}, unwatched};
};

void call_after_load(std::span<const NamedSection> sections) {
    for (const NamedSection& named : sections) {
        if (named.section.after_load) named.section.after_load();
    }
}

}  // namespace

Load::Load(LoadSource source, std::shared_ptr<const SaveSchema> schema, SectionCopies unknown)
    : source_(std::move(source)), schema_(std::move(schema)), old_unknown_(std::move(unknown)) {}

Load::Turn Load::turn() const noexcept {
    if (step_ == Step::done) return Turn::nobody;
    const bool is_games = step_ == Step::migrate || step_ == Step::read || step_ == Step::apply;
    return is_games ? Turn::game : Turn::worker;
}

void Load::take_workers_turn(SaveFiles& files) {
    if (step_ == Step::open && !progress_.cancelled()) open();
    if (step_ == Step::reread && !progress_.cancelled()) reread();
    if (step_ == Step::prepare && !progress_.cancelled()) prepare();
    if (step_ == Step::explain && !progress_.cancelled()) explain(files);
}

void Load::take_games_turn(SavedGame& game, bool has_waited) {
    if (step_ == Step::migrate) return migrate(game);
    if (step_ == Step::apply) return apply(game, has_waited);
    read(game);
    if (step_ == Step::apply) apply(game, false);
}

void Load::fail(LoadError error) {
    result_ = std::move(error);
    step_ = Step::explain;
}

bool Load::accept(const Result<>& step) {
    if (!step) fail(load_error(FailureKind::rejected, step.error()));
    return static_cast<bool>(step);
}

void Load::open() {
    const std::string& name = source_.name;
    std::optional<std::string> stored;
    if (source_.kind == LoadSource::Kind::bytes) {
        const auto small = check_save_size(source_.bytes.size(), schema_->max_bytes, name);
        if (!small) return fail(load_error(FailureKind::unreadable, small.error()));
    } else {
        auto read = read_if_present(name, schema_->max_bytes);
        if (!read) return fail(load_error(FailureKind::unreadable, read.error()));
        stored = *std::move(read);
        if (!stored && source_.kind == LoadSource::Kind::previous_file) {
            return fail(load_error(FailureKind::unreadable,
                                   Error(ErrorCode::not_found, {.file = name},
                                         "cannot read the file: there is no previous save")));
        }
        if (!stored) {
            result_->found = false;
            step_ = Step::explain;
            return;
        }
    }

    const std::string_view bytes = stored ? *stored : source_.bytes;
    progress_.begin_stretch(0, parsing_share);
    auto opened =
        open_save(bytes, *schema_, name, [this](float part) { return progress_.report(part); });
    if (!progress_.report(1)) return;  // a parse that was stopped says nothing of the file
    if (!opened) {
        LoadError error = opened.error();
        if (stored && error.kind == FailureKind::damaged) error.kept_as = copy_damaged(name, bytes);
        return fail(std::move(error));
    }
    print_ = fingerprint(bytes);
    save_ = *std::move(opened);
    if (!needs_migration()) return sort_out_unknown();
    migrating_ = save_->sections.to_json();
    step_ = Step::migrate;
}

bool Load::needs_migration() const {
    const auto is_due = [](SaveSchema::Version known, std::int64_t found) {
        return known.has_migration && found < known.number;
    };
    return is_due(schema_->file, save_->version) ||
           std::ranges::any_of(schema_->sections, [&](const auto& known) {
               const SaveValue* section = save_->sections.find(known.first);
               return section != nullptr && is_due(known.second, version_at(*section));
           });
}

void Load::migrate(const SavedGame& game) {
    auto migrated = run_migration(game.options.migrate, save_->version, game.options.version,
                                  migrating_, {.file = source_.name});
    for (const NamedSection& section : game.sections) {
        if (migrated) migrated = migrate_section(section, migrating_, source_.name);
    }
    if (accept(migrated)) step_ = Step::reread;
}

void Load::reread() {
    auto tree = SaveTree::copy_of(std::exchange(migrating_, {}));
    if (!tree || !well_formed_sections(tree->root())) {
        accept(Error({.file = source_.name}, tree ? malformed_migration : tree.error().message()));
        return;
    }
    save_->sections = tree->root();
    save_->tree = *std::move(tree);
    sort_out_unknown();
}

void Load::sort_out_unknown() {
    for (const auto& [name, section] : save_->sections.members()) {
        if (!schema_->sections.contains(name)) unknown_.emplace(name, copy_of_section(section));
    }
    drops_unknown_ = !old_unknown_.empty() && !same_sections(old_unknown_, unknown_);
    step_ = Step::read;
}

void Load::read(const SavedGame& game) {
    if (!accept(loads_.read(game.sections, save_->sections))) return;
    step_ = loads_.has_deferred() ? Step::prepare : Step::apply;
}

void Load::prepare() {
    if (accept(loads_.run_deferred())) step_ = Step::apply;
}

void Load::apply(SavedGame& game, bool has_waited) {
    // What a section's `read` saw of the game some frames ago may be gone.
    if (has_waited && !accept(loads_.read(game.sections, save_->sections))) return;
    result_->notes = loads_.apply();
    game.unknown = std::move(unknown_);
    is_applied_ = true;
    step_ = Step::done;
    call_after_load(game.sections);
}

void Load::explain(SaveFiles& files) {
    step_ = Step::done;
    if (print_) files.note_rejected(*print_);
    if (source_.kind != LoadSource::Kind::file || !files.has_previous(source_.name, *schema_)) {
        return;
    }
    if (!result_) {
        LoadError error = result_.error();
        error.has_previous = true;
        result_ = std::move(error);
        return;
    }
    result_->has_previous = true;
    result_->notes.push_back({{.file = source_.name},
                              "the save is missing, but the previous save is whole",
                              ErrorCode::not_found});
}

void Load::settle(SaveFiles& files) {
    if (!print_) return;
    if (is_applied_) {
        // Earlier files may now hold the last copy of the unknown sections that were dropped.
        if (drops_unknown_) files.disown();
        files.note_loaded(*print_, source_.name);
    } else if (!progress_.cancelled()) {
        files.note_rejected(*print_);  // also when the game's code threw
    }
}

Result<> load_late(const NamedSection& late, SectionCopies& unknown) {
    const auto found = unknown.find(late.name);
    if (found == unknown.end()) return {};
    const SectionCopy& copy = *found->second;
    auto loaded = check_section_version(late.name, copy.version, late.section.version, {});
    if (!loaded) return loaded;
    nlohmann::json saved;
    saved[late.name]["version"] = copy.version;
    saved[late.name]["data"] = copy.data;
    if (loaded = migrate_section(late, saved, {}); !loaded) return loaded;
    const auto tree = SaveTree::copy_of(saved);
    if (!tree) return tree.error();
    if (loaded = LoneLoad().run(late, tree->root()); !loaded) return loaded;
    unknown.erase(found);
    call_after_load({&late, 1});
    return {};
}

void reset_game(SavedGame& game, Executor& executor) {
    SectionCopies unknown = std::exchange(game.unknown, {});
    std::list<LoneLoad> loads;
    // One at a time, so that a section which refuses does not keep the others from being cleared.
    for (const NamedSection& section : game.sections) {
        if (const auto cleared = loads.emplace_back().run(section, {}); !cleared) {
            UIKIT_MISTAKE("SaveGame::reset: let a section's read accept that it is absent: " +
                          cleared.error().message());
        }
    }
    call_after_load(game.sections);
    executor.submit([old = std::move(loads), dropped = std::move(unknown)]() mutable {
        old.clear();
        dropped.clear();
    });
}

}  // namespace uikit::detail
