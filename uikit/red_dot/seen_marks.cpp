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
    return add(name, options, {.kind = Kind::once, .count = std::move(count)});
}

Dot SeenMarks::add_versioned(std::string_view name, ModuleOptions options, RedDots::Counter count) {
    return add(name, options, {.kind = Kind::versioned, .count = std::move(count)});
}

Dot SeenMarks::add_timed(std::string_view name, Callback<std::int64_t(std::int64_t)> returns_at,
                         ModuleOptions options, RedDots::Counter count) {
    if (!UIKIT_EXPECT(returns_at, "SeenMarks::add_timed: " + detail::in_quotes(name) +
                                      " needs a `returns_at` function"))
        return {};
    return add(
        name, options,
        {.kind = Kind::timed, .returns_at = std::move(returns_at), .count = std::move(count)});
}

Dot SeenMarks::add(std::string_view name, ModuleOptions options, Mark mark) {
    Marks::value_type& entry = *marks_.try_emplace(saved_name(name)).first;
    const Dot module = dots_.add_module(name, options, [this, &entry]() -> std::int64_t {
        if (!unseen(entry)) return 0;
        return entry.second.count ? entry.second.count() : 1;
    });
    if (!module) return {};
    mark.module = ScopedDot(dots_, module);
    mark.seen = dots_.subscribe<Seen>(module, [this, &entry] { see(entry); });
    entry.second = std::move(mark);
    plan_recount(entry);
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
    if (!saw.until || *now_ >= *saw.until) return true;
    // A sighting from a later period was made under a wrong clock, or this clock is the wrong one.
    // So it does not count, but is kept.
    return mark.returns_at(*now_) <= saw.at.value_or(*saw.until - 1);
}

void SeenMarks::see(const Marks::value_type& entry) {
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
        plan_recount(entry);
    }
}

void SeenMarks::set_version(Dot mark, std::int64_t version) {
    Marks::value_type* entry = find(mark);
    if (!UIKIT_EXPECT(entry && entry->second.kind == Kind::versioned,
                      "SeenMarks::set_version: " + name_for_report(dots_, mark) +
                          " was not made by this object's add_versioned")) {
        return;
    }
    entry->second.version = version;
    dots_.mark_dirty(mark);
}

void SeenMarks::set_time(std::int64_t now) {
    const std::optional<std::int64_t> before = std::exchange(now_, now);
    if (before && now >= *before && now < recount_at_) return;
    recount_at_ = INT64_MAX;
    for (const auto& entry : marks_) {
        const Mark& mark = entry.second;
        if (mark.kind == Kind::timed && dots_.contains(mark.module)) dots_.mark_dirty(mark.module);
        plan_recount(entry);
    }
}

void SeenMarks::plan_recount(const Marks::value_type& entry) {
    const std::optional<std::int64_t> until = sighting(entry.first).until;
    if (entry.second.kind != Kind::timed || !now_ || !until || *now_ >= *until) return;
    // Unseen before its time means that the clock is behind the sighting, and may catch up any
    // time.
    recount_at_ = std::min(recount_at_, unseen(entry) ? *now_ + 1 : *until);
}

void SeenMarks::forget(Dot mark) {
    const Marks::value_type* entry = find(mark);
    if (!UIKIT_EXPECT(entry, "SeenMarks::forget: " + name_for_report(dots_, mark) +
                                 " is not one of this object's marks")) {
        return;
    }
    sightings_.erase(entry->first);
    dots_.mark_dirty(mark);
}

void SeenMarks::forget_all() {
    replace({});
}

void SeenMarks::replace(Sightings sightings) {
    sightings_ = std::move(sightings);
    for (const auto& entry : marks_) {
        if (dots_.contains(entry.second.module)) dots_.mark_dirty(entry.second.module);
        plan_recount(entry);
    }
}

}  // namespace uikit
