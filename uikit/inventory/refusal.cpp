#include <uikit/inventory/refusal.hpp>

namespace uikit {
namespace {

Translation describe_cause(const Refusal& cause, std::string_view item, const Translator& tr) {
    using Reason = Refusal::Reason;
    const Count needed = cause.needed;
    const Count available = cause.available;
    switch (cause.reason) {
        case Reason::not_enough: return tr("needs {0} {1}, has {2}", needed, item, available);
        case Reason::no_space:
            if (available <= 0) return tr("no room for {0} {1}", needed, item);
            return tr("no room for {0} {1}, only for {2}", needed, item, available);
        case Reason::too_heavy:
            return tr("too heavy: can carry {2} of {0} {1}", needed, item, available);
        case Reason::wrong_category: return tr("{0} does not go there", item);
        case Reason::overflow: return tr("too many {0} to count", item);
        case Reason::bad_amount: return tr("{0} is not a valid amount", needed);
        case Reason::already_done: return tr("already done: {0}", cause.text);
        case Reason::server_owned: return tr("only the server can change this bag");
        case Reason::unknown_bag:
            if (cause.text.empty()) return tr("no such bag");
            return tr("there is no bag named {0}", '"' + cause.text + '"');
        case Reason::unknown_item: return tr("no such item");
        case Reason::entry_gone: return tr("the item is no longer there");
        case Reason::no_such_slot: return tr("the bag has no such slot");
        case Reason::cannot_stack: return tr("these do not stack together");
        case Reason::bad_property: return tr("a property's number must be finite");
        case Reason::bad_limits: return tr("a bag's slots or weight limit is out of range");
        case Reason::bag_not_empty: return tr("the bag is not empty");
        case Reason::locked: return tr("the bags cannot be changed now");
        case Reason::not_linked: return tr("the server does not own this bag");
        case Reason::offline: return tr("not connected to the server");
        case Reason::too_many_pending: return tr("the server has yet to answer earlier trades");
        case Reason::rule: break;
    }
    return tr(cause.text.c_str());
}

std::string describe_refusal(const Refusal& refusal, const Catalog* catalog, const Translator& tr) {
    std::string lines;
    std::string previous;
    for (const Refusal& cause : refusal.causes()) {
        const bool is_known = catalog != nullptr && catalog->contains(cause.item);
        const std::string line(describe_cause(
            cause, is_known ? name_of((*catalog)[cause.item], tr) : cause.item_name, tr));
        if (line == previous) continue;  // such as a hundred entries that are all gone
        lines += lines.empty() ? line : '\n' + line;
        previous = line;
    }
    return lines;
}

}  // namespace

std::string Refusal::message() const {
    return describe_refusal(*this, nullptr, {});
}

std::string Refusal::message(const Catalog& catalog, const Translator& tr) const {
    return describe_refusal(*this, &catalog, tr);
}

}  // namespace uikit
