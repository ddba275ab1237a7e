#include <uikit/red_dot/seen_marks.hpp>

#include <uikit/core/assert.hpp>

#include <algorithm>
#include <utility>

namespace uikit {

Dot SeenMarks::add_once(std::string_view name, ModuleOptions options, RedDots::Counter count) {
    return add(name, options, {.kind = Kind::once, .count = std::move(count)});
}

Dot SeenMarks::add_versioned(std::string_view name, ModuleOptions options, RedDots::Counter count) {
    return add(name, options, {.kind = Kind::versioned, .count = std::move(count)});
}

Dot SeenMarks::add_timed(std::string_view name, Callback<std::int64_t(std::int64_t)> returns_at,
                         ModuleOptions options, RedDots::Counter count) {
    if (!UIKIT_EXPECT(returns_at, "SeenMarks::add_timed: returns_at is empty")) return {};
    return add(
        name, options,
        {.kind = Kind::timed, .returns_at = std::move(returns_at), .count = std::move(count)});
}

Dot SeenMarks::add(std::string_view name, ModuleOptions options, Mark mark) {
    Marks::value_type& entry = *marks_.try_emplace(std::string(name)).first;
    const Dot module = dots_.add_module(name, options, [this, &entry]() -> std::int64_t {
        if (!unseen(entry)) return 0;
        return entry.second.count ? entry.second.count() : 1;
    });
    if (!module) return {};
    mark.module = ScopedDot(dots_, module);
    mark.seen = dots_.subscribe<Seen>(module, [this, &entry] { see(entry); });
    entry.second = std::move(mark);
    return module;
}

SeenMarks::Marks::value_type* SeenMarks::find(Dot mark) {
    const auto found = marks_.find(dots_.info(mark).name);
    const bool ours =
        found != marks_.end() && dots_.contains(mark) && Dot(found->second.module) == mark;
    return UIKIT_EXPECT(ours, "SeenMarks: the node is not one of this object's marks") ? &*found
                                                                                       : nullptr;
}

bool SeenMarks::unseen(const Marks::value_type& entry) const {
    const auto& [name, mark] = entry;
    const auto found = sightings_.find(name);
    static constexpr Sighting nothing{};
    const Sighting& saw = found != sightings_.end() ? found->second : nothing;
    if (mark.kind == Kind::versioned) return mark.version && mark.version != saw.version;
    if (mark.kind == Kind::timed) return now_ && (!saw.until || *now_ >= *saw.until);
    return !saw.once;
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
        sightings_[name].until = until;
        next_return_ = std::min(next_return_, until);
    }
}

void SeenMarks::set_version(Dot mark, std::int64_t version) {
    Marks::value_type* entry = find(mark);
    if (entry == nullptr ||
        !UIKIT_EXPECT(entry->second.kind == Kind::versioned,
                      "SeenMarks::set_version: the mark was not made by add_versioned")) {
        return;
    }
    entry->second.version = version;
    dots_.mark_dirty(mark);
}

void SeenMarks::set_time(std::int64_t now) {
    const std::optional<std::int64_t> before = std::exchange(now_, now);
    if (before && now >= *before && now < next_return_) return;
    for (const auto& [name, mark] : marks_) {
        if (mark.kind == Kind::timed && dots_.contains(mark.module)) dots_.mark_dirty(mark.module);
    }
    find_next_return();
}

void SeenMarks::find_next_return() {
    next_return_ = INT64_MAX;
    for (const auto& [name, saw] : sightings_) {
        if (saw.until && saw.until > now_) next_return_ = std::min(next_return_, *saw.until);
    }
}

void SeenMarks::forget(Dot mark) {
    if (const Marks::value_type* entry = find(mark)) {
        sightings_.erase(entry->first);
        dots_.mark_dirty(mark);
    }
}

void SeenMarks::forget_all() {
    replace({});
}

void SeenMarks::replace(Sightings sightings) {
    sightings_ = std::move(sightings);
    find_next_return();
    for (const auto& [name, mark] : marks_) {
        if (dots_.contains(mark.module)) dots_.mark_dirty(mark.module);
    }
}

}  // namespace uikit
