#include <uikit/inventory/detail/pending_trades.hpp>

#include <uikit/core/message.hpp>

#include <algorithm>
#include <iterator>

namespace uikit::detail {

std::vector<std::uint64_t> PendingTrades::requests() const {
    std::vector<std::uint64_t> requests;
    for (const Prediction& trade : trades_) requests.push_back(trade.request);
    return requests;
}

Verdict PendingTrades::add(Transaction& transaction, std::uint64_t request, const TradePlan& plan) {
    for (const std::pmr::string& key : plan.once) {
        const auto has_key = [&](const Prediction& other) {
            return std::ranges::count(other.plan.once, key) > 0;
        };
        if (std::ranges::any_of(trades_, has_key)) {
            return Refusal{.reason = Refusal::Reason::already_done, .text = std::string(key)};
        }
    }
    Prediction trade(request, plan, &inventory_.pool);
    if (Verdict ran = run(transaction, trade); !ran) return ran;
    by_request_.emplace(request, trades_.insert(trades_.end(), std::move(trade)));
    return {};
}

Verdict PendingTrades::run(Transaction& transaction, Prediction& trade) {
    SpareIds spare(&inventory_.pool);
    spare.offer(trade.made);
    Transaction part(transaction, spare);
    if (Verdict ran = run_trade(inventory_, part, trade.plan); !ran) return ran;
    if (const BagId bag = bag_not_owned_by(first_bag_.server.get(), inventory_, part)) {
        return Refusal{Refusal::Reason::not_linked, bag};
    }

    std::pmr::vector<EntryId> marked_again(&inventory_.pool);
    for (const auto& [before, after] : part.changes().entries) {
        const bool was_seen = trade.seen.contains(after.id) && !before.is_new;
        if (after.is_new && was_seen) marked_again.push_back(after.id);
    }
    for (const EntryId id : marked_again) part.unmark(*inventory_.find(id));

    for (const EntryChange& change : part.changes().entries) {
        if (!change.before && !part.is_held(change.after.id)) {
            trade.made.push_back(change.after);
            part.hold(change.after.id);
        }
        trade.journal.push_back(change);
        part.hold(change.after.id);
    }
    part.keep();
    return {};
}

void PendingTrades::confirm(std::uint64_t request, std::uint64_t number) {
    Prediction& trade = *by_request_.at(request);
    if (!trade.ends_with) trade.ends_with = number;
    for (const std::string_view key : trade.plan.once) {
        inventory_.confirmed_keys.emplace(key, &first_bag_);
    }
    trade.plan.once.clear();  // or they would refuse its own next run
    inventory_.tracked.changed(Part::entries);
}

void PendingTrades::restart() noexcept {
    for (Prediction& trade : trades_) trade.ends_with = 0;
    std::erase_if(inventory_.confirmed_keys,
                  [this](const auto& key) { return key.second == &first_bag_; });
}

void PendingTrades::withdraw(Transaction& transaction, std::uint64_t request) {
    const auto trade = by_request_.at(request);
    if (trade->journal.empty()) {
        drop(transaction, trade);  // nothing rests on it
    } else {
        undo_from(transaction, trade);
        run_from(transaction, drop(transaction, trade));
    }
}

PendingTrades::Foresight PendingTrades::foresee(std::uint64_t number) const {
    Foresight foresight(&inventory_.pool);
    bool has_passed_another = false;
    for (const Prediction& trade : trades_) {
        if (!trade.ends_with || *trade.ends_with > number) {
            has_passed_another = true;
            continue;
        }
        if (has_passed_another) foresight.are_oldest = false;
        foresight.made.offer(trade.made);
        for (const auto& [before, after] : trade.journal) foresight.entries[after.id] = after;
    }
    return foresight;
}

void PendingTrades::undo_from(Transaction& transaction, Trades::const_iterator first) const {
    for (auto trade = trades_.end(); trade != first;) transaction.undo((--trade)->journal);
}

void PendingTrades::run_from(Transaction& transaction, Trades::iterator first) {
    for (; first != trades_.end(); ++first) {
        Prediction& trade = *first;
        for (const EntryChange& change : trade.journal) transaction.release(change.after.id);
        trade.journal.clear();
        // The server's word must get through, so a throw only counts as a refusal.
        if (exception_from([&] { static_cast<void>(run(transaction, trade)); })) {
            UIKIT_MISTAKE(concat("ServerBag: a rule or a step's choice threw as request ",
                                 trade.request, " was run again"));
        }
    }
}

void PendingTrades::beneath(Transaction& transaction, CallbackRef<void()> change) {
    undo(transaction);
    change();
    run_again(transaction);
}

PendingTrades::Trades::iterator PendingTrades::drop(Transaction& transaction,
                                                    Trades::iterator trade) {
    for (const EntryChange& change : trade->journal) transaction.release(change.after.id);
    for (const Entry& entry : trade->made) transaction.release(entry.id);
    by_request_.erase(trade->request);
    return trades_.erase(trade);
}

void PendingTrades::drop_ended(Transaction& transaction, std::uint64_t number) {
    for (auto trade = trades_.begin(); trade != trades_.end();) {
        const bool has_ended = trade->ends_with && *trade->ends_with <= number;
        trade = has_ended ? drop(transaction, trade) : std::next(trade);
    }
}

void PendingTrades::drop_all(Transaction& transaction) {
    restart();
    drop_ended(transaction, 0);
}

void PendingTrades::forget_marks(const ChangeSet& seen) {
    if (trades_.empty()) return;
    // Only those in a journal, since a million may have been seen.
    std::pmr::unordered_map<EntryId, bool> was_seen(&inventory_.pool);
    for (const Prediction& trade : trades_) {
        for (const EntryChange& change : trade.journal) was_seen.emplace(change.after.id, false);
    }
    seen.entries.each([&](const Entry&, const Entry& after) {
        if (const auto found = was_seen.find(after.id); found != was_seen.end())
            found->second = true;
    });
    for (Prediction& trade : trades_) {
        for (auto& [before, after] : trade.journal) {
            if (!was_seen[after.id]) continue;
            before.is_new = after.is_new = false;
            trade.seen.insert(after.id);
        }
    }
}

std::unordered_map<EntryId, bool> PendingTrades::marks_beneath() const {
    std::unordered_map<EntryId, bool> marks;
    for (const Prediction& trade : trades_) {
        for (const auto& [before, after] : trade.journal)
            marks.try_emplace(after.id, before.is_new);
    }
    return marks;
}

}  // namespace uikit::detail
