#include <uikit/tables/translations.hpp>

#include <uikit/core/message.hpp>

#include <map>
#include <string>
#include <utility>

namespace uikit {

Result<Translator> load_translator(std::string_view path, std::string_view language,
                                   const tables::LoadOptions& options) {
    constexpr auto text = tables::Type::text;
    const auto table = tables::load_table(
        path,
        {.columns = {{.name = "text", .type = text, .required = true},
                     {.name = "id", .type = text},
                     {.name = "translation", .type = text, .heading = std::string(language)}}},
        options);
    if (!table) return table.error();

    // The views point into the table, and end in no NUL. So the translations are copies.
    std::map<std::pair<std::string_view, std::string_view>, std::string> known;
    for (const tables::Row row : *table) {
        const tables::Cell cell = row["translation"];
        if (cell.empty()) continue;
        const auto entry = known.try_emplace({row["text"].text(), row["id"].text()}, cell.text());
        if (entry.first->second == cell.text()) continue;
        return Error(cell.place(), "an earlier row translates " +
                                       detail::in_quotes(row["text"].text()) +
                                       " differently: delete one, or give each an id");
    }
    auto lookup = [keys = *table, known = std::move(known)](const char* source,
                                                            std::string_view id) {
        auto found = known.find({source, id});
        if (found == known.end()) found = known.find({source, {}});
        return found != known.end() ? found->second.c_str() : nullptr;
    };
    return Translator(std::move(lookup), std::string(language));
}

}  // namespace uikit
