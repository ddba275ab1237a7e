#include <uikit/red_dot/seen_marks.hpp>

#include <uikit/core/assert.hpp>
#include <uikit/core/message.hpp>

#include <algorithm>
#include <climits>
#include <utility>

namespace uikit {
namespace {

/// A save holds only UTF-8, so other bytes are stored as escapes.
std::string saved_name(std::string_view name) {
    return detail::is_valid_utf8(name) ? std::string(name) : detail::printable(name);
}

std::string name_for_report(const RedDots& dots, Dot node) {
    return dots.contains(node) ? detail::in_quotes(dots.info(node).name)
                               : "a node that does not exist";
}

}  // namespace

SeenMarks::SeenMarks(RedDots& dots)
    : dots_(dots),
      reset_(dots.subscribe<DotsReset>([this] { forget_all(); }, {.priority = INT_MAX})) {}

Dot SeenMarks::add_once(std::string_view name, ModuleOptions options, RedDots::Counter count) {
    return add(name, std::move(options), {.kind = Kind::once, .count = std::move(count)});
}

Dot SeenMarks::add_versioned(std::string_view name, ModuleOptions options, RedDots::Counter count) {
    return add(name, std::move(options), {.kind = Kind::versioned, .count = std::move(count)});
}

Dot SeenMarks::add_timed(std::string_view name, Callback<std::int64_t(std::int64_t)> returns_at,
                         ModuleOptions options, RedDots::Counter count) {
    if (!UIKIT_EXPECT(returns_at, "SeenMarks::add_timed: " + detail::in_quotes(name) +
                                      " needs a `returns_at` function"))
        return {};
    return add(
        name, std::move(options),
        {.kind = Kind::timed, .returns_at = std::move(returns_at), .count = std::move(count)});
}

Dot SeenMarks::add(std::string_view name, ModuleOptions options, Mark mark) {
    Marks::value_type& entry = *marks_.try_emplace(saved_name(name)).first;
    const Dot module = dots_.add_module(name, std::move(options), [&entry]() -> std::int64_t {
        entry.second.tracked.read();
        if (!entry.second.unseen) return 0;
        return entry.second.count ? entry.second.count() : 1;
    });
    if (!module) return {};
    mark.module = ScopedDot(dots_, module);
    mark.seen = dots_.subscribe<Seen>(module, [this, &entry] { see(entry); });
    entry.second = std::move(mark);
    follow_clock(entry, std::nullopt);
    update(entry);
    return module;
}

SeenMarks::Marks::value_type* SeenMarks::find(Dot mark) {
    const auto found = marks_.find(saved_name(dots_.info(mark).name));
    const bool ours =
        found != marks_.end() && dots_.contains(mark) && Dot(found->second.module) == mark;
    return ours ? &*found : nullptr;
}

const SeenMarks::Sighting& SeenMarks::sighting(std::string_view name) const {
    static constexpr Sighting nothing{};
    const auto found = sightings_.find(name);
    return found != sightings_.end() ? found->second : nothing;
}

bool SeenMarks::unseen(const Marks::value_type& entry) const {
    const auto& [name, mark] = entry;
    const Sighting& saw = sighting(name);
    if (mark.kind == Kind::once) return !saw.once;
    if (mark.kind == Kind::versioned) return mark.version && mark.version != saw.version;
    if (!now_) return false;
    if (!saw.until || *now_ >= saw.due.value_or(*saw.until)) return true;
    // A sighting from a later period was made under a wrong clock, or this clock is the wrong one.
    // So it does not count, but is kept.
    return mark.returns_at(*now_) <= saw.at.value_or(*saw.until - 1);
}

void SeenMarks::see(Marks::value_type& entry) {
    const auto& [name, mark] = entry;
    // Seeing what is dark must not use up a hint that has yet to show, nor put off a return.
    if (!unseen(entry) || (mark.count && mark.count() <= 0)) return;
    if (mark.kind == Kind::once) {
        sightings_[name].once = true;
    } else if (mark.kind == Kind::versioned) {
        sightings_[name].version = mark.version;
    } else {
        const std::int64_t until = mark.returns_at(*now_);
        Sighting& saw = sightings_[name];
        saw.until = until;
        saw.at = now_;
        saw.due.reset();
    }
    update(entry);
}

void SeenMarks::set_version(Dot mark, std::int64_t version) {
    Marks::value_type* entry = find(mark);
    if (!UIKIT_EXPECT(entry && entry->second.kind == Kind::versioned,
                      "SeenMarks::set_version: " + name_for_report(dots_, mark) +
                          " was not made by this object's add_versioned")) {
        return;
    }
    entry->second.version = version;
    update(*entry);
}

void SeenMarks::set_time(std::int64_t now) {
    const std::optional<std::int64_t> before = std::exchange(now_, now);
    const auto look_at = [&](Marks::value_type& entry) {
        follow_clock(entry, before);
        update(entry);
    };
    if (!before || now < *before) {
        alarms_.clear();
        for (auto& entry : marks_) look_at(entry);
    }
    while (!alarms_.empty() && alarms_.begin()->first <= now) {
        look_at(*marks_.find(alarms_.extract(alarms_.begin()).value().second));
    }
}

// A clock that is behind a sighting means that one of the two is wrong. The clock is believed for
// as long as it runs on, and the sighting again if the clock leaps over a whole period.
void SeenMarks::follow_clock(const Marks::value_type& entry, std::optional<std::int64_t> before) {
    const auto& [name, mark] = entry;
    const auto found = sightings_.find(name);
    if (mark.kind != Kind::timed || !now_ || found == sightings_.end() ||
        mark.module.graph() == nullptr)
        return;
    auto& [once, version, until, at, due] = found->second;
    if (!until || !at) return;
    if (due) {
        const std::int64_t next = mark.returns_at(std::max(*due, before.value_or(*due)));
        if (*now_ >= next && *now_ >= mark.returns_at(next)) due.reset();
    }
    if (*now_ >= *at || due) return;
    // If the clock was put back while the game ran, it is known how long ago the player looked.
    const bool was_dark = before && *before >= *at && *before < *until;
    const std::int64_t by_this_clock = mark.returns_at(*now_ - (was_dark ? *before - *at : 0));
    if (by_this_clock < *until) due = by_this_clock;
}

// Tells the mark's module if it has turned, and plans when `set_time` must look again.
void SeenMarks::update(Marks::value_type& entry) {
    Mark& mark = entry.second;
    if (mark.module.graph() == nullptr) return;  // its functions may have outlived their data
    const bool is_unseen = unseen(entry);
    if (std::exchange(mark.unseen, is_unseen) != is_unseen) mark.tracked.changed();
    const Sighting& saw = sighting(entry.first);
    if (mark.kind != Kind::timed || !now_ || !saw.until || *now_ >= *saw.until) return;
    // A clock that disagrees with the sighting may catch up at any time.
    alarms_.emplace(is_unseen || saw.due ? *now_ + 1 : *saw.until, entry.first);
}

void SeenMarks::forget(Dot mark) {
    Marks::value_type* entry = find(mark);
    if (!UIKIT_EXPECT(entry, "SeenMarks::forget: " + name_for_report(dots_, mark) +
                                 " is not one of this object's marks")) {
        return;
    }
    sightings_.erase(entry->first);
    update(*entry);
}

void SeenMarks::forget_all() {
    replace({});
}

void SeenMarks::replace(Sightings sightings) {
    sightings_ = std::move(sightings);
    alarms_.clear();
    for (auto& entry : marks_) {
        follow_clock(entry, std::nullopt);
        update(entry);
    }
}

}  // namespace uikit
