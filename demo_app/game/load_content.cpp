#include <demo_app/game/content.hpp>
#include <sim_bridge/content/scenario.hpp>
#include <uikit/inventory/item_tables.hpp>
#include <uikit/tables/load.hpp>
#include <uikit/tables/translations.hpp>
#include <uikit/tables/xlsx/xlsx.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace demo {
namespace {

namespace tables = uikit::tables;
using tables::Type;

tables::Column words(const char* name, bool required = true) {
    return {.name = name, .type = Type::text, .required = required};
}

tables::Column count_column(const char* name, int least) {
    return {.name = name,
            .type = Type::integer,
            .default_value = least,
            .min = least,
            .max = 1'000'000'000};
}

std::array<tables::Schema, 3> game_schemas() {
    constexpr auto refuse = tables::OtherColumns::refuse;
    return {{
        {.name = "recipes",
         .columns = {words("makes"), words("item"), count_column("count", 1)},
         .unique_together = {{"makes", "item"}},
         .other_columns = refuse},
        {.name = "quests",
         .key = "id",
         .columns = {words("id"),
                     words("title"),
                     words("task"),
                     words("stat"),
                     count_column("count", 1),
                     words("reward"),
                     count_column("reward_count", 1),
                     {.name = "after", .type = Type::reference, .target = "quests"}},
         .other_columns = refuse},
        {.name = "mail",
         .key = "id",
         .columns = {words("id"), words("sender"), words("subject"), words("body"),
                     words("stat", false), count_column("count", 0)},
         .other_columns = refuse},
    }};
}

/// Turns checked rows into `Content`, and finds the items that they name.
class Assembler {
public:
    explicit Assembler(Content& content) : content_(content) {}

    void add_ingredient(const tables::Row& row) {
        const std::vector<uikit::Amount> gives{{item(row["makes"]), 1}};
        auto& recipes = content_.recipes;
        auto recipe = std::find_if(recipes.begin(), recipes.end(), [&](const uikit::Recipe& known) {
            return known.gives == gives;
        });
        if (recipe == recipes.end()) recipe = recipes.insert(recipe, {.gives = gives});
        recipe->takes.push_back({item(row["item"]), row["count"].integer()});
    }

    void add_quest(const tables::Row& row) {
        content_.quests.push_back({text(row, "id"),
                                   text(row, "title"),
                                   text(row, "task"),
                                   goal(row),
                                   {item(row["reward"]), row["reward_count"].integer()},
                                   row["after"].empty() ? "" : text(row["after"].target(), "id")});
    }

    void add_letter(const tables::Row& row) {
        content_.letters.push_back({text(row, "id"), text(row, "sender"), text(row, "subject"),
                                    text(row, "body"), goal(row)});
    }

    [[nodiscard]] const std::vector<uikit::Problem>& problems() const { return problems_; }

private:
    static std::string text(const tables::Row& row, std::string_view column) {
        return std::string(row[column].text());
    }
    static Goal goal(const tables::Row& row) { return {text(row, "stat"), row["count"].integer()}; }

    uikit::ItemId item(const tables::Cell& cell) {
        const uikit::ItemId id = content_.catalog.find(cell.text());
        if (!id) {
            problems_.push_back(
                {cell.place(), fmt::format("no item has the id {:?}", cell.text())});
        }
        return id;
    }

    Content& content_;
    std::vector<uikit::Problem> problems_;
};

uikit::Result<uikit::Catalog> load_guest_items(const ContentFiles& files,
                                               const tables::LoadOptions& options) {
    uikit::Result<tables::Schema> schema = uikit::item_schema();
    if (!files.schema.empty()) schema = tables::load_schema(files.schema, *schema);
    if (!schema) return schema.error();
    if (!files.encoding.empty()) schema->format.encoding = files.encoding;
    return uikit::load_catalog(files.items, *schema, options);
}

/// Adds the items whose ids are not taken yet.
uikit::Result<> merge_into(uikit::Catalog& catalog, const uikit::Catalog& more) {
    for (const uikit::ItemId id : more.items()) {
        if (catalog.find(more[id].key)) continue;
        uikit::Item item = more[id];
        // A purse or a till in stacks of 64 would run out of slots.
        if (item.key == "gold") item.stack_limit = uikit::unlimited;
        if (const auto added = catalog.add(std::move(item)); !added) return added.error();
    }
    return {};
}

uikit::Result<> fill_catalog(Content& content, const ContentFiles& files,
                             uikit::CallbackRef<bool(double)> progress) {
    if (!files.items.empty()) {
        const auto guests =
            load_guest_items(files, {.workbooks = tables::xlsx_reader(), .progress = progress});
        if (!guests) return guests.error();
        if (guests->size() == 0)
            return uikit::Error({.file = files.items}, "the table has no rows");
        if (auto merged = merge_into(content.catalog, *guests); !merged) return merged;
        content.guest_items.assign(content.catalog.items().begin(), content.catalog.items().end());
    }

    const std::string path = files.folder + "/items.csv";
    const auto own = uikit::load_catalog(path);
    if (!own) return own.error();
    if (auto merged = merge_into(content.catalog, *own); !merged) return merged;
    content.gold = content.catalog.find("gold");
    if (!content.gold)
        return uikit::Error({.file = path}, "the game needs an item with the id \"gold\"");
    return {};
}

uikit::Result<> load_scenarios(Content& content, const std::string& folder) {
    for (const char* id : {"skirmish", "siege", "army_100", "army_1000", "army_10000"}) {
        const std::string path = folder + "/battle/" + id + ".json";
        const auto rules = sim_bridge::battle::load_scenario(path);
        if (!rules) return rules.error();
        for (const std::string& item : (*rules)->items) {
            if (content.catalog.find(item)) continue;
            return uikit::Error(
                {.file = path},
                fmt::format("a reward or a unit's loot is {:?}, but no item has that id", item));
        }
        content.scenarios.push_back({id, *rules});
    }
    return {};
}

}  // namespace

uikit::Result<std::shared_ptr<Content>> load_content(const ContentFiles& files,
                                                     uikit::CallbackRef<bool(double)> progress) {
    auto content = std::make_shared<Content>();
    for (std::size_t i = 0; i < language_codes.size(); ++i) {
        const auto loaded = uikit::load_translator(files.folder + "/texts.csv", language_codes[i]);
        if (!loaded) return loaded.error();
        content->translators[i] = *loaded;
    }
    if (const auto filled = fill_catalog(*content, files, progress); !filled) return filled.error();
    auto loot = uikit::load_loot_tables(files.folder + "/loot.csv", content->catalog);
    if (!loot) return loot.error();
    content->loot = *std::move(loot);

    const auto set =
        tables::load_tables(files.folder, game_schemas(), {.workbooks = tables::xlsx_reader()});
    if (!set) return set.error();
    Assembler assembler(*content);
    for (const tables::Row row : (*set)["recipes"]) assembler.add_ingredient(row);
    for (const tables::Row row : (*set)["quests"]) assembler.add_quest(row);
    for (const tables::Row row : (*set)["mail"]) assembler.add_letter(row);
    if (!assembler.problems().empty()) return uikit::Error(assembler.problems());
    if (const auto read = load_scenarios(*content, files.folder); !read) return read.error();
    return content;
}

}  // namespace demo
