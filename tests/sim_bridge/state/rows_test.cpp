#include <sim_bridge/state/rows.hpp>

#include <sim_bridge/state/snapshot.hpp>
#include <tests/support/checks.hpp>

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

using sim_bridge::Part;
using sim_bridge::Value;

namespace {

struct Crate {
    std::uint8_t kind = 0;
    std::array<std::int16_t, 2> at{};
    SIM_BRIDGE_FIELDS(Crate, kind, at)
};

struct Depot {
    std::vector<Crate> list{{1, {2, 3}}, {4, {5, 6}}, {7, {8, 9}}};
    std::array<Crate, 2> array{{{1, {2, 3}}, {4, {5, 6}}}};
    std::map<std::int32_t, Crate> by_number{{-1, {1, {2, 3}}}, {9, {4, {5, 6}}}};
    std::map<std::string, Crate> by_name{{"a", {1, {2, 3}}}, {"long", {4, {5, 6}}}};
    std::vector<std::optional<Crate>> slots{Crate{1, {2, 3}}, std::nullopt, Crate{4, {5, 6}}};
    std::vector<Crate> empty{};
    SIM_BRIDGE_FIELDS(Depot, list, array, by_number, by_name, slots, empty)
};

bool is_same_place(const Value& a, const Value& b) {
    if (!a || !b) return !a && !b;
    return &a.type() == &b.type() && a.bytes().data() == b.bytes().data() &&
           a.bytes().size() == b.bytes().size() && a.place().record == b.place().record &&
           a.place().record_bytes == b.place().record_bytes && a.place().field == b.place().field &&
           a.place().element == b.place().element;
}

}  // namespace

TEST_CASE("rows by position and their columns are what a walk through the table gives") {
    const auto snapshot = sim_bridge::Snapshot::of(Depot{});
    snapshot.root().each([](const Part& table) {
        sim_bridge::detail::Rows rows;
        rows.assign(table.value);
        REQUIRE(rows.size() == table.value.size());
        CHECK_FALSE(rows.holding(table.value.bytes()));
        table.value.each([&](const Part& row) {
            CHECK(is_same_place(rows[row.index].key, row.key));
            CHECK(is_same_place(rows[row.index].value, row.value));
            CHECK(rows.holding(row.value.bytes()) == row.index);
            CHECK_FALSE(rows.holding(row.key.bytes()));
            if (row.key) CHECK(rows.with_key(row.key.bytes()) == row.index);
            for (const char* path : {"", "kind", "at[1]", "at[2]", "colour"}) {
                const sim_bridge::detail::Column column(rows, path);
                CHECK(is_same_place(column.in(row.value), row.value.find(path)));
            }
        });
    });
}
