// uikit.View: a script's table as sorted, filtered and searched rows.

#include <uikit/core/fnv.hpp>
#include <uikit/lua/detail/parts.hpp>
#include <uikit/search/natural_order.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace uikit::detail::lua {
namespace {

constexpr std::size_t max_view_items = 10'000'000;

/// An item of a view's table. It is pushed as itself, and then its position.
struct ViewItem {
    const View& view;
    std::size_t position;
};

/// A number, a string or nothing. False and true are 0 and 1.
using Scalar = std::variant<double, std::string_view, std::monostate>;

/// What a script sorts by: each of a function's results breaks the ties of those before it. A
/// script gives no comparator, since sorting with one that contradicts itself may leave the array.
using Scalars = std::array<Scalar, 4>;

/// Bytes that compare as those scalars should: numbers, then strings in natural order, then nil.
struct OrderedBytes {
    OrderedBytes() = default;
    explicit OrderedBytes(const Scalars& parts) {
        for (const Scalar& part : parts) {
            bytes += static_cast<char>(part.index());
            if (const auto* text = std::get_if<std::string_view>(&part)) {
                (bytes += natural_key(*text)) += '\0';
            } else if (const double* number = std::get_if<double>(&part)) {
                auto bits = std::bit_cast<std::uint64_t>(*number + 0.0);  // -0 is 0
                bits = *number < 0 ? ~bits : bits | std::uint64_t{1} << 63U;
                for (int shift = 56; shift >= 0; shift -= 8)
                    bytes += static_cast<char>(bits >> shift);
            }
        }
    }
    std::string bytes;
};

/// An item's identity: a whole number, or the hash of a string.
struct Identity {
    std::optional<RowKey> key{};
};

struct ViewSpec {
    Function sort{};
    bool descending = false;
    Function filter{};
    Function text{};
    Function keywords{};
    Function key{};
};

}  // namespace

template <>
struct Convert<ViewItem> {
    static void push(lua_State* state, const ViewItem& item) {
        item.view.items.push(state);
        lua::push(state, Position{item.position});
        lua_gettable(state, -2);
        lua_remove(state, -2);
        lua::push(state, Position{item.position});
    }
};

template <>
inline constexpr int results_in<Scalars> = std::tuple_size_v<Scalars>;

template <>
struct Convert<Scalars> {
    static Scalars read(Slot slot) {
        Scalars parts;
        for (Scalar& part : parts) {
            switch (slot.type()) {
                case LUA_TNIL: part = std::monostate(); break;
                case LUA_TBOOLEAN: part = lua::read<bool>(slot) ? 1.0 : 0.0; break;
                case LUA_TNUMBER: part = lua::read<double>(slot); break;
                case LUA_TSTRING: part = lua::read<std::string_view>(slot); break;
                default: slot.refuse("numbers, strings or booleans");
            }
            ++slot.index;
        }
        return parts;
    }
};

template <>
struct Convert<Identity> {
    static Identity read(const Slot& slot) {
        if (slot.type() == LUA_TSTRING)
            return {Fnv().add(lua::read<std::string_view>(slot)).value >> 1U};
        if (slot.type() != LUA_TNUMBER) slot.refuse("a whole number or a string");
        // Ids may use all of Lua 5.4's 64 bits. Flipping the sign keeps -1 from being `no_key`.
        const std::optional<std::int64_t> id = to_whole(slot.state, slot.index);
        if (!id) slot.refuse("a whole number or a string");
        return {static_cast<RowKey>(*id) ^ RowKey{1} << 63U};
    }
};

template <>
struct Fields<ViewSpec> {
    static void each(ViewSpec& spec, auto field) {
        field("sort", spec.sort);
        field("descending", spec.descending);
        field("filter", spec.filter);
        field("text", spec.text);
        field("keywords", spec.keywords);
        field("key", spec.key);
    }
};

namespace {

Callback<bool(std::size_t)> filter_of(const View& view, Function filter) {
    if (!filter) return {};
    return [&view, kept = filter.keep()](std::size_t item) {
        return ask<Truth>(kept, ViewItem{view, item}).value;
    };
}

/// A function's text, which may be nil.
struct OwnedText {
    OwnedText() = default;
    explicit OwnedText(std::optional<std::string_view> given) : text(given.value_or("")) {}
    std::string text;
};

ItemText text_of(const View& view, Function text) {
    if (!text) return {};
    return [&view, kept = text.keep()](std::size_t item) {
        return ask<std::optional<std::string_view>, OwnedText>(kept, ViewItem{view, item}).text;
    };
}

Callback<RowKey(std::size_t)> key_of(const View& view, Function key) {
    if (!key) return {};
    return [&view, kept = key.keep()](std::size_t item) {
        return ask<Identity>(kept, ViewItem{view, item}).key.value_or(item);
    };
}

void sort_view(View& self, std::optional<Function> key, std::optional<bool> descending) {
    if (!key || !*key) return self.sort_by({});
    auto bytes_of = [&self, kept = key->keep()](std::size_t item) {
        return ask<Scalars, OrderedBytes>(kept, ViewItem{self, item}).bytes;
    };
    self.sort_by_key(std::move(bytes_of), {.descending = descending.value_or(false)});
}

Error too_many_items() {
    return refusal("a view holds at most 10,000,000 items");
}

Result<> reset_view(View& self, std::optional<Table> fresh) {
    const std::size_t size =
        fresh ? raw_length(fresh->call->state, fresh->index) : self.items.length();
    if (size > max_view_items) return too_many_items();
    if (fresh) self.items = fresh->keep();
    self.size = size;
    self.reset(size);
    return {};
}

Result<std::shared_ptr<View>> new_view(Table items, ViewSpec spec) {
    auto view = std::make_shared<View>();
    view->has_text = static_cast<bool>(spec.text);
    static_cast<SortedView&>(*view) = SortedView({.filter = filter_of(*view, spec.filter),
                                                  .text = text_of(*view, spec.text),
                                                  .keywords = text_of(*view, spec.keywords),
                                                  .key = key_of(*view, spec.key)});
    sort_view(*view, spec.sort, spec.descending);
    if (const Result<> read = reset_view(*view, items); !read) return read.error();
    return view;
}

Result<> search_view(View& self, std::string_view query) {
    if (!self.has_text) return refusal("give the view a text function");
    self.search(query);
    return {};
}

Error not_reported(const View& view, std::size_t position) {
    return refusal("position ", position, " is beyond the ", view.size,
                   " items that the view knows; report every change, or call reset");
}

Result<> item_changed(View& self, Position item) {
    if (item >= self.size) return not_reported(self, item + 1);
    self.changed(item);
    return {};
}

using ItemCount = std::optional<Whole<0, max_view_items, std::size_t>>;

Result<> items_inserted(View& self, Position first, ItemCount how_many) {
    const std::size_t count = how_many ? how_many->value : 1;
    if (first > self.size) return not_reported(self, first + 1);
    if (first + count > self.items.length())
        return refusal("the table has no item ", first + count, "; insert first, then report");
    if (self.size + count > max_view_items) return too_many_items();
    self.size += count;
    self.inserted(first, count);
    return {};
}

Result<> items_removed(View& self, Position first, ItemCount how_many) {
    const std::size_t count = how_many ? how_many->value : 1;
    if (first + count > self.size) return not_reported(self, first + count);
    self.size -= count;
    self.removed(first, count);
    return {};
}

std::optional<ViewItem> item_at(const View& self, Row row) {
    const std::optional<std::size_t> position = self.find_item(row);
    if (!position) return std::nullopt;
    return ViewItem{self, *position};
}

}  // namespace

void add_views(lua_State* state) {
    add_functions(state, "uikit", ".", {{"view", method<new_view>}});
    add_type<View>(
        state,
        {
            {"count", [](const View& self) { return self.count(); }},
            {"item", method<item_at>},
            {"row_of", [](const View& self, Position item) { return Row{self.row_of(item)}; }},
            {"sort_by", method<sort_view>},
            {"filter_by",
             [](View& self, std::optional<Function> filter) {
                 self.filter_by(filter_of(self, filter.value_or(Function())));
             }},
            {"refilter", [](View& self) { self.refilter(); }},
            {"search", method<search_view>},
            {"changed", method<item_changed>},
            {"inserted", method<items_inserted>},
            {"removed", method<items_removed>},
            {"reset", method<reset_view>},
        });
}

}  // namespace uikit::detail::lua
