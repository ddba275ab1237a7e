#include <uikit/red_dot/red_dots.hpp>

#include <uikit/core/message.hpp>

#include <algorithm>

namespace uikit {
namespace {

using detail::concat;
using detail::DotEdges;
using detail::in_quotes;

constexpr std::size_t removals_remembered = 256;
constexpr int switches_in_word = 64;
constexpr int max_switch_words = RedDots::max_switches / switches_in_word;

bool is_switch(int bit) {
    return bit >= 0 && bit < RedDots::max_switches;
}

bool is_word(int word) {
    return word >= 0 && word < max_switch_words;
}

// These only word a report. Each call makes its own, since the default hook prints one for each
// line.

std::string read_only(std::string_view call) {
    return concat("RedDots::", call, ": a counting function may only read");
}

std::string bad_switch(std::string_view call, int bit) {
    return concat("RedDots::", call, ": switch ", bit, " is outside 0 to ",
                  RedDots::max_switches - 1);
}

std::string bad_word(std::string_view call, int word) {
    return concat("RedDots::", call, ": word ", word, " is outside 0 to ", max_switch_words - 1);
}

}  // namespace

RedDots::RedDots(std::pmr::memory_resource* memory)
    : memory_(memory),
      graph_(memory),
      resets_(memory),
      added_(memory),
      removing_(memory),
      last_removed_(memory) {}

std::string RedDots::refusal(std::string_view call, Dot node) const {
    if (graph_.counting()) return read_only(call);
    const std::string start = concat("RedDots::", call, ": ");
    if (holds(node)) {
        const DotInfo about = info(node);
        return concat(start, in_quotes(about.name),
                      about.is_collection ? " is a collection; name one of its modules"
                                          : " is a module; only a collection has children");
    }
    if (!node) {
        for (const detail::ShortName& missed : missed_) {
            const std::string_view name = missed.view();
            if (name.empty() || graph_.names().find(name) != Graph::none) continue;
            return concat(start, "the id is empty, and the last name that `find` did not know is ",
                          in_quotes(name), "; check its spelling, and that the wiring has loaded");
        }
        return start + "the id is empty; add the node before you use it";
    }
    for (const auto& [removed, name] : last_removed_) {
        if (removed != node) continue;
        return concat(start, in_quotes(name.view()),
                      " was removed; `find` it again after a reload, or subscribe to its name");
    }
    return start + "the node was removed, or belongs to another graph";
}

bool RedDots::may_name(std::string_view call, std::string_view name) const {
    return UIKIT_EXPECT(!graph_.counting(), read_only(call)) &&
           UIKIT_EXPECT(!name.empty(), concat("RedDots::", call, ": a node needs a name"));
}

bool RedDots::may_add(std::string_view call, std::string_view name) const {
    return may_name(call, name) &&
           UIKIT_EXPECT(graph_.names().size() < Graph::max_nodes,
                        concat("RedDots::", call, ": no room for ", in_quotes(name), " among ",
                               Graph::max_nodes, " nodes; use RowDots for the rows of a list")) &&
           UIKIT_EXPECT(
               graph_.names().find(name) == Graph::none,
               concat("RedDots::", call, ": there is already a node named ", in_quotes(name),
                      "; remove that node first, or choose another name"));
}

void RedDots::set_up(std::string_view call, Graph::Slot added, Dot parent,
                     detail::DotSettings settings) {
    const auto named = [&] { return concat(call, '(', in_quotes(graph_.names()[added]), ')'); };
    if (settings.switch_bit != no_switch &&
        !UIKIT_EXPECT(is_switch(settings.switch_bit), bad_switch(named(), settings.switch_bit))) {
        settings.switch_bit = no_switch;
    }
    graph_.configure(added, std::move(settings));
    if (parent != no_parent &&
        UIKIT_EXPECT(editable(parent, Graph::is_collection) && parent.index != added,
                     refusal(named() + ", its parent", parent))) {
        graph_.link(parent.index, added);
    }
}

Dot RedDots::add_module(std::string_view name, ModuleOptions options, Counter count) {
    if (!may_add("add_module", name)) return {};
    const Dot module = id(graph_.add_module(name, std::move(count)));
    set_up("add_module", module.index, options.parent,
           {options.switch_bit, options.kind, Combine::sum, options.order, options.tag,
            std::move(options.when)});
    added_.publish(module);
    return module;
}

Dot RedDots::add_module(std::string_view name, Counter count) {
    return add_module(name, {}, std::move(count));
}

Dot RedDots::add_module(std::string_view name, ModuleOptions options) {
    return add_module(name, std::move(options), {});
}

Dot RedDots::add_collection(std::string_view name, CollectionOptions options,
                            std::span<const Dot> children) {
    if (!may_add("add_collection", name)) return {};
    const auto call = [name] { return concat("add_collection(", in_quotes(name), ')'); };
    const Dot collection = id(graph_.add_collection(name));
    set_up("add_collection", collection.index, options.parent,
           {options.switch_bit, DotKind::plain, options.combine, options.order, options.tag,
            std::move(options.when)});
    for (const Dot child : children) {
        if (!UIKIT_EXPECT(holds(child), refusal(call() + ", a child", child)) ||
            !UIKIT_EXPECT(!graph_.edges().linked(collection.index, child.index),
                          concat("RedDots::", call(), ": ", in_quotes(info(child).name),
                                 " is listed twice"))) {
            continue;
        }
        if (const Result<> linked = link(collection, child); !linked) {
            UIKIT_MISTAKE(concat("RedDots::", call(), ": ", linked.error().message()));
        }
    }
    added_.publish(collection);
    return collection;
}

Dot RedDots::add_collection(std::string_view name, CollectionOptions options,
                            std::initializer_list<Dot> children) {
    return add_collection(name, std::move(options), std::span(children.begin(), children.size()));
}

Dot RedDots::add_collection(std::string_view name, std::span<const Dot> children) {
    return add_collection(name, CollectionOptions{}, children);
}

Dot RedDots::add_collection(std::string_view name, std::initializer_list<Dot> children) {
    return add_collection(name, CollectionOptions{}, children);
}

Result<> RedDots::link(Dot collection, Dot child, std::uint32_t rank) {
    for (const auto& [node, kind] :
         {std::pair(collection, Graph::is_collection), {child, Graph::is_node}}) {
        if (editable(node, kind)) continue;
        std::string cause = refusal("link", node);
        UIKIT_MISTAKE(cause);
        return Error(graph_.counting() ? ErrorCode::wrong_state : ErrorCode::not_found,
                     std::move(cause));
    }
    const DotEdges& edges = graph_.edges();
    if (edges.linked(collection.index, child.index)) {
        return Error(ErrorCode::conflict, concat(in_quotes(info(collection).name),
                                                 " already watches ", in_quotes(info(child).name)));
    }
    if (child == collection || (edges.count(child.index, DotEdges::children) > 0 &&
                                edges.count(collection.index, DotEdges::parents) > 0)) {
        const auto above = graph_.walk(collection.index, DotEdges::parents);
        for (std::uint32_t i = 0; i < above.size(); ++i) {
            if (above[i].node != child.index) continue;
            std::string path = detail::printable(info(collection).name);
            for (std::uint32_t step = i; step != Graph::none; step = above[step].from) {
                path += " > " + detail::printable(graph_.names()[above[step].node]);
            }
            return Error(ErrorCode::bad_data, "this would make a cycle: " + path);
        }
    }
    graph_.link(collection.index, child.index, rank);
    return {};
}

bool RedDots::unlink(Dot collection, Dot child) {
    if (!UIKIT_EXPECT(!graph_.counting(), read_only("unlink")) || !holds(collection) ||
        !holds(child) || !graph_.edges().linked(collection.index, child.index)) {
        return false;
    }
    graph_.unlink(collection.index, child.index);
    return true;
}

void RedDots::remove(Dot node) {
    if (!UIKIT_EXPECT(!graph_.counting(), read_only("remove")) || !holds(node)) return;
    removing_.publish(node);
    if (!holds(node)) return;
    if (last_removed_.size() < removals_remembered) last_removed_.emplace_back();
    last_removed_[removals_++ % removals_remembered] = {
        node, detail::ShortName(graph_.names()[node.index])};
    graph_.remove(node.index);
}

Dot RedDots::find(std::string_view name) const {
    const Graph::Slot slot = graph_.names().find(name);
    graph_.track(slot);
    if (slot != Graph::none) return id(slot);
    std::shift_right(missed_.begin(), missed_.end(), 1);
    missed_.front() = detail::ShortName(name);
    return {};
}

void RedDots::report_bad_mark(Dot node) const {
    UIKIT_MISTAKE(refusal("mark_dirty", node));
}

void RedDots::mark_all_dirty() {
    if (!UIKIT_EXPECT(!graph_.counting(), read_only("mark_all_dirty"))) return;
    for (Graph::Slot slot = 0; slot < graph_.slot_count(); ++slot) {
        if (graph_.has(slot, Graph::has_function)) graph_.mark(slot);
    }
}

void RedDots::set(Dot module, std::int64_t value) {
    if (!UIKIT_EXPECT(editable(module, Graph::is_module), refusal("set", module))) return;
    if (UIKIT_EXPECT(graph_.has(module.index, Graph::pushed),
                     concat("RedDots::set: ", in_quotes(info(module).name),
                            " has a counting function; call mark_dirty instead"))) {
        graph_.push(module.index, value);
    }
}

void RedDots::set(std::string_view name, std::int64_t value) {
    if (!may_name("set", name)) return;
    if (const Graph::Slot slot = graph_.names().find(name); slot != Graph::none) {
        set(id(slot), value);
        if (!graph_.has(slot, Graph::pushed)) return;
    } else if (!UIKIT_EXPECT(graph_.await(name),
                             concat("RedDots::set: ", Graph::max_awaited_names,
                                    " names already wait for their nodes, so the count for ",
                                    in_quotes(name), " is dropped; `audit` lists them"))) {
        return;
    }
    graph_.late_name(name).pushed = value;
}

void RedDots::reset() {
    if (!UIKIT_EXPECT(!graph_.counting(), read_only("reset"))) return;
    graph_.reset();
    resets_.publish({});
}

void RedDots::trigger(Dot node) {
    if (UIKIT_EXPECT(!graph_.counting(), read_only("dirty_on")) &&
        editable(node, Graph::has_function)) {
        graph_.mark(node.index, "dirty_on");
    }
}

void RedDots::keep_trigger(Dot node, Subscription trigger) {
    if (!holds(node)) return;
    auto& triggers = graph_.hooks(node.index).triggers;
    if (triggers.size() == triggers.capacity()) {
        std::erase_if(triggers, [](const Subscription& old) { return !old.active(); });
        triggers.reserve(2 * triggers.size());  // or each new trigger could sweep again
    }
    triggers.push_back(std::move(trigger));
}

void RedDots::set_switch(int bit, bool on) {
    if (UIKIT_EXPECT(!graph_.counting(), read_only("set_switch")) &&
        UIKIT_EXPECT(is_switch(bit), bad_switch("set_switch", bit))) {
        graph_.set_switch(bit, on);
    }
}

bool RedDots::switch_on(int bit) const {
    graph_.track(Graph::none);
    return UIKIT_EXPECT(is_switch(bit), bad_switch("switch_on", bit)) && graph_.switch_on(bit);
}

std::uint64_t RedDots::switches(int word) const {
    if (!UIKIT_EXPECT(is_word(word), bad_word("switches", word))) return 0;
    graph_.track(Graph::none);
    std::uint64_t mask = 0;
    for (int bit = 0; bit < switches_in_word; ++bit) {
        if (graph_.switch_on(word * switches_in_word + bit)) mask |= std::uint64_t{1} << bit;
    }
    return mask;
}

void RedDots::set_switches(std::uint64_t mask, int word) {
    if (!UIKIT_EXPECT(!graph_.counting(), read_only("set_switches")) ||
        !UIKIT_EXPECT(is_word(word), bad_word("set_switches", word)))
        return;
    for (int bit = 0; bit < switches_in_word; ++bit) {
        graph_.set_switch(word * switches_in_word + bit, (mask >> bit & 1U) != 0);
    }
}

int RedDots::switch_words_in_use() const noexcept {
    return (static_cast<int>(graph_.switch_count()) + switches_in_word - 1) / switches_in_word;
}

void RedDots::set_switch_bit(Dot node, int bit) {
    if (UIKIT_EXPECT(editable(node, Graph::is_node), refusal("set_switch_bit", node)) &&
        (bit == no_switch || UIKIT_EXPECT(is_switch(bit), bad_switch("set_switch_bit", bit)))) {
        graph_.set_switch_bit(node.index, bit);
    }
}

void RedDots::mark_seen(Dot node) {
    if (!UIKIT_EXPECT(editable(node, Graph::is_node), refusal("mark_seen", node))) return;
    const auto is_closed = [this](Graph::Slot slot) { return graph_.closed_afresh(slot); };
    std::vector<Dot> modules;  // as ids, since a listener may remove any of them
    for (const Graph::Step step : graph_.walk(node.index, DotEdges::children, is_closed)) {
        const detail::DotHooks* hooks = graph_.find_hooks(step.node);
        if (hooks != nullptr && hooks->seen.listener_count() > 0) modules.push_back(id(step.node));
    }
    const Subscription alive = graph_.watch_lifetime();
    for (const Dot module : modules) {
        if (!holds(module) || is_closed(module.index)) continue;
        graph_.mark(module.index, "mark_seen");
        graph_.hooks(module.index).seen.publish({modules});
        if (!alive.active()) return;
        if (holds(module)) graph_.mark(module.index);  // in case a listener flushed
    }
}

void RedDots::force(Dot node, std::optional<std::int64_t> value) {
    if (UIKIT_EXPECT(editable(node, Graph::is_node), refusal("force", node)))
        graph_.force(node.index, value);
}

void RedDots::set_recording(bool on) {
    if (UIKIT_EXPECT(!graph_.counting(), read_only("set_recording"))) graph_.set_recording(on);
}

ScopedDot::ScopedDot(RedDots& dots, Dot node)
    : dots_(&dots), node_(node), lifetime_(dots.graph_.watch_lifetime()) {}

ScopedDot& ScopedDot::operator=(ScopedDot&& other) noexcept {
    if (this != &other) {
        const ScopedDot old(std::move(*this));
        dots_ = other.dots_;
        node_ = other.node_;
        lifetime_ = std::move(other.lifetime_);
    }
    return *this;
}

ScopedDot::~ScopedDot() {
    if (lifetime_.active()) dots_->remove(node_);
}

}  // namespace uikit
