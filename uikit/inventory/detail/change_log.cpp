#include <uikit/inventory/detail/change_log.hpp>

#include <algorithm>
#include <tuple>

namespace uikit {
namespace detail {
namespace {

constexpr std::size_t max_spare_changes = 4096;

}  // namespace

ChangeLog::ChangeLog(TallyHints& hints, std::pmr::memory_resource* memory)
    : touches(memory),
      befores(memory),
      tallies(memory),
      bags(memory),
      hints_(hints),
      items_(memory),
      overwritten_(memory),
      list_(memory) {}

void ChangeLog::start(ChangeSet::Cause cause, const EntryStore& records) noexcept {
    cause_ = cause;
    records_ = &records;
}

bool ChangeLog::clear() noexcept {
    if (replaced_ || own_storage_ ||
        std::max(touches.capacity(), tallies.size()) > max_spare_changes) {
        return false;
    }
    touches.truncate(0);
    befores.truncate(0);
    if (!overwritten_.empty()) overwritten_.clear();
    later_writes_ = 0;
    start_tallies();
    return true;
}

void ChangeLog::start_tallies() noexcept {
    tallies.clear();
    bags.clear();
    items_.clear();
    list_.clear();
    is_listed_ = false;
}

ChangeLog::Tally& ChangeLog::add_tally(BagId bag, ItemId item,
                                       std::pmr::vector<std::uint32_t>& hints) {
    if (item.index >= hints.size()) hints.resize(std::size_t{item.index} + 1);
    hints[item.index] = static_cast<std::uint32_t>(tallies.size());
    return tallies.emplace_back(Tally{bag, item});
}

// Entries were counted before and after, and each side's total fits a Count, so no partial sum
// overflows.
void ChangeLog::finish_tallies() {
    std::sort(tallies.begin(), tallies.end(), [](const Tally& a, const Tally& b) {
        return std::tie(a.bag, a.item) < std::tie(b.bag, b.item);
    });
    std::size_t kinds = 0;
    for (const Tally& next : tallies) {
        if (bags.empty() || bags.back().bag != next.bag) bags.push_back({next.bag, 0, false});
        bags.back().entries += next.entries;
        bags.back().has_marks |= next.has_marks;
        if (kinds > 0 && tallies[kinds - 1].bag == next.bag &&
            tallies[kinds - 1].item == next.item) {
            tallies[kinds - 1].change += next.change;
        } else {
            tallies[kinds++] = next;
        }
    }
    tallies.resize(kinds);
    for (const Tally& kind : tallies) {
        if (kind.change != 0) items_.push_back({kind.bag, kind.item, kind.change});
    }
}

void ChangeLog::replaced(std::shared_ptr<const Storage> old, const EntryStore& records,
                         std::size_t entries) noexcept {
    replaced_ = std::move(old);
    records_ = &records;
    new_records_ = records.size();
    replacements_ = entries;
}

const Entry& ChangeLog::after(std::uint32_t record) const {
    if (!overwritten_.empty()) [[unlikely]] {
        if (const auto found = overwritten_.find(record); found != overwritten_.end()) {
            return found->second;
        }
    }
    return (*records_)[record];
}

std::size_t ChangeLog::each_unlisted(CallbackRef<void(const Entry&, const Entry&)> visit) const {
    const Entry none;
    std::size_t visited = 0;
    if (replaced_) {
        const EntryStore& old = replaced_->records;
        for (std::uint32_t record = 0; record < old.size() && !is_listed_; ++record) {
            if (!old[record]) continue;
            visit(old[record], {.id = old[record].id});
            ++visited;
        }
        for (std::uint32_t record = 0; record < new_records_ && !is_listed_; ++record) {
            if (!after(record)) continue;
            visit(none, after(record));
            ++visited;
        }
        return visited;
    }
    for (std::size_t copied = 0; visited < touches.size() && !is_listed_; ++visited) {
        const Touch touch = touches[visited];
        const Entry& now = after(touch.record());
        if (touch.was() == Was::marked) {
            Entry before = now;
            before.is_new = true;
            visit(before, now);
        } else if (touch.was() == Was::copied) {
            visit(befores[copied++], now);
        } else {
            visit(none, now);
        }
    }
    return visited;
}

void ChangeLog::each(CallbackRef<void(const Entry&, const Entry&)> visit) const {
    // A visitor that trades may have the list made half way.
    for (std::size_t index = each_unlisted(visit); index < list_.size(); ++index) {
        visit(list_[index].before, list_[index].after);
    }
}

std::span<const EntryChange> ChangeLog::list() const {
    if (!is_listed_) {
        list_.reserve(size());
        each_unlisted(
            [&](const Entry& before, const Entry& now) { list_.push_back({before, now}); });
        is_listed_ = true;
    }
    return list_;
}

bool ChangeLog::before_write(std::uint32_t record) {
    // One trade by a listener must not copy a huge log, and endless trades must not each come here.
    if (is_listed_ || ++later_writes_ > size() / 16) {
        static_cast<void>(list());
        return false;
    }
    overwritten_.try_emplace(record, (*records_)[record]);
    return true;
}

}  // namespace detail

std::size_t EntryChanges::size() const noexcept {
    return log_ != nullptr ? log_->size() : 0;
}

std::size_t EntryChanges::count_in(BagId bag) const noexcept {
    if (log_ == nullptr) return 0;
    const auto found =
        std::ranges::lower_bound(log_->bags, bag, {}, &detail::ChangeLog::BagTally::bag);
    return found != log_->bags.end() && found->bag == bag ? found->entries : 0;
}

void EntryChanges::each(CallbackRef<void(const Entry& before, const Entry& after)> visit) const {
    if (log_ != nullptr) log_->each(visit);
}

const EntryChange* EntryChanges::data() const {
    return log_ != nullptr ? log_->list().data() : nullptr;
}

}  // namespace uikit
