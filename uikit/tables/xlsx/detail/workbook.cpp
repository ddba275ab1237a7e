#include <uikit/tables/xlsx/detail/workbook.hpp>

#include <algorithm>
#include <charconv>
#include <map>

namespace uikit::tables::detail {
namespace {

// For the lists of parts and sheets, whose entries are names.
constexpr Package::Allowance list_of_names{.elements = 10'000, .bytes_each = 4096};

struct Relation {
    std::string kind;
    std::string part;
};

using Relations = std::map<std::string, Relation, std::less<>>;

std::string folder_of(const std::string& part) {
    return part.substr(0, part.rfind('/') + 1);
}

std::string resolve_part(std::string folder, std::string written) {
    std::replace(written.begin(), written.end(), '\\', '/');
    std::string_view target = written;
    if (target.starts_with('/')) return std::string(target.substr(1));
    if (target.starts_with("./")) target.remove_prefix(2);
    for (; target.starts_with("../") && !folder.empty(); target.remove_prefix(3)) {
        folder.pop_back();
        folder = folder_of(folder);
    }
    return folder.append(target);
}

// `owner` is empty for the package itself.
Result<Relations> read_relations(Package& package, const std::string& owner,
                                 Package::Allowance allowance = list_of_names) {
    const std::string folder = folder_of(owner);
    Relations relations;
    const Result<> scanned = package.scan(
        concat(folder, "_rels/", owner.substr(folder.size()), ".rels"), {"Relationship"}, allowance,
        [&](pugi::xml_node node) {
            const std::string_view type = attribute_of(node, "Type");
            relations.emplace(
                attribute_of(node, "Id"),
                Relation{std::string(type.substr(type.rfind('/') + 1)),
                         resolve_part(folder, std::string(attribute_of(node, "Target")))});
            return Result<>();
        });
    if (!scanned) return scanned.error();
    return relations;
}

std::string part_of_kind(const Relations& relations, std::string_view kind) {
    for (const auto& [id, relation] : relations) {
        if (relation.kind == kind) return relation.part;
    }
    return {};
}

// ECMA-376 part 1, 18.8.30. From 27 to 36 and from 50 to 58 they are East Asian.
CellFormat built_in_format(std::uint32_t id) {
    if ((id >= 18 && id <= 21) || id == 32 || id == 33 || (id >= 45 && id <= 47))
        return CellFormat::time;
    if ((id >= 3 && id <= 8) || (id >= 37 && id <= 44)) return CellFormat::thousands;
    const bool date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
    return date ? CellFormat::date : CellFormat::plain;
}

CellFormat format_of_code(std::string_view code) {
    std::string letters;
    for (std::size_t i = 0; i < code.size() && code[i] != ';'; ++i) {
        const char c = code[i];
        if (c == '\\' || c == '_' || c == '*') {
            ++i;
        } else if (c == '"' || c == '[') {
            const std::size_t end = std::min(code.find(c == '"' ? '"' : ']', i + 1), code.size());
            const std::string_view inside = code.substr(i + 1, end - i - 1);
            // Brackets hold a colour, a locale, a condition, or elapsed time such as [h].
            if (c == '[' && !inside.empty() && inside.find_first_not_of("hHmMsS") == inside.npos)
                letters += 'h';
            i = end;
        } else {
            letters += c;
        }
    }
    const auto has = [&](const char* any) { return letters.find_first_of(any) != letters.npos; };
    if (has("yYdD"))
        return letters.find(".0") == letters.npos ? CellFormat::date
                                                  : CellFormat::date_with_fraction;
    if (has("hHsS")) return CellFormat::time;
    if (has("0#")) return has(",") ? CellFormat::thousands : CellFormat::plain;
    return has("mM") ? CellFormat::date : CellFormat::plain;
}

bool flag_of(pugi::xml_node node, std::string_view name, bool if_absent = false) {
    const std::string_view value = attribute_of(node, name);
    return value.empty() ? if_absent : value == "1" || value == "true";
}

// From <calcPr>: ECMA-376 part 1, 18.2.2.
Uncalculated uncalculated_of(pugi::xml_node settings) {
    const bool off =
        attribute_of(settings, "calcMode") == "manual" && !flag_of(settings, "calcOnSave", true);
    if (off || !flag_of(settings, "calcCompleted", true)) return Uncalculated::all;
    return flag_of(settings, "fullCalcOnLoad") ? Uncalculated::zeros : Uncalculated::none;
}

Result<> read_styles(Package& package, const std::string& part, Workbook& book) {
    std::map<std::uint32_t, CellFormat> custom;
    std::vector<std::uint32_t> formats;
    Result<> scanned =
        package.scan(part, {"numFmts", "cellXfs"}, {.elements = 4}, [&](pugi::xml_node list) {
            for (const pugi::xml_node node : list) {
                const std::uint32_t id = unsigned_of(attribute_of(node, "numFmtId")).value_or(0);
                const std::string_view name = local_name(node.name());
                if (name == "numFmt") custom[id] = format_of_code(attribute_of(node, "formatCode"));
                if (name == "xf") formats.push_back(id);
            }
            return Result<>();
        });
    for (const std::uint32_t id : formats) {
        book.formats.push_back(custom.contains(id) ? custom[id] : built_in_format(id));
    }
    return scanned;
}

void append_text_of(pugi::xml_node node, std::string& text) {
    for (const pugi::xml_node child : node) {
        const std::string_view name = local_name(child.name());
        // Runs of rich text count. Phonetic guides, <rPh>, do not.
        if (name == "t" || name == "r") append_text_of(child, text);
        const bool holds_text = local_name(node.name()) == "t" || local_name(node.name()) == "v";
        if (holds_text) text += child.value();
    }
}

// A character that XML cannot hold is written `_x000D_`.
std::optional<std::uint32_t> escaped_unit(std::string_view text) {
    if (text.size() < 7 || text[0] != '_' || text[1] != 'x' || text[6] != '_') return std::nullopt;
    return unsigned_of(text.substr(2, 4), 16);
}

}  // namespace

std::optional<std::uint32_t> unsigned_of(std::string_view text, int base) {
    std::uint32_t value = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    if (error != std::errc{} || stop != text.data() + text.size()) return std::nullopt;
    return value;
}

std::string string_of(pugi::xml_node node) {
    std::string written;
    append_text_of(node, written);
    std::string text;
    bool after_return = false;
    for (std::string_view rest = written; !rest.empty();) {
        CodePoint c = first_code_point(rest);
        if (const std::optional<std::uint32_t> unit = escaped_unit(rest)) {
            c = {*unit, 7, true};
            const std::uint32_t low = escaped_unit(rest.substr(7)).value_or(0);
            if (*unit >> 10U == 0x36 && low >> 10U == 0x37) {
                c = {0x10000 + ((*unit & 0x3FFU) << 10U | (low & 0x3FFU)), 14, true};
            } else if (*unit >> 11U == 0x1B) {
                c.value = 0xFFFD;
            }
        }
        rest.remove_prefix(c.size);
        if (c.value != '\n' || !after_return) append_utf8(text, c.value == '\r' ? U'\n' : c.value);
        after_return = c.value == '\r';
    }
    return text;
}

Result<std::vector<std::string>> table_parts(Package& package, const SheetEntry& sheet) {
    // A sheet's hyperlinks are listed here too, and Excel allows 65,530 of them.
    const Result<Relations> relations =
        read_relations(package, sheet.part, {70'000, list_of_names.bytes_each});
    if (!relations) return relations.error();
    std::vector<std::string> parts;
    for (const auto& [id, relation] : *relations) {
        if (relation.kind == "table") parts.push_back(relation.part);
    }
    return parts;
}

Result<Workbook> read_workbook(Package& package, const ReadRequest& request) {
    const Place whole{.file = std::string(request.file)};
    const auto other_format = [&](std::string_view what) {
        return Error(ErrorCode::unsupported, whole,
                     concat("this is ", what, "; save the table as .xlsx or CSV"));
    };
    if (package.has("content.xml")) return other_format("an OpenDocument file (.ods)");
    if (package.has("xl/workbook.bin")) return other_format("a binary workbook (.xlsb)");
    if (!package.has("_rels/.rels")) return other_format("a ZIP archive, not a workbook");

    const Result<Relations> top = read_relations(package, "");
    if (!top) return top.error();
    const std::string main = part_of_kind(*top, "officeDocument");
    const Result<Relations> relations = read_relations(package, main);
    if (!relations) return relations.error();

    Workbook book;
    Result<> done = package.scan(
        main, {"workbookPr", "sheet", "calcPr"}, list_of_names, [&](pugi::xml_node node) {
            if (local_name(node.name()) == "calcPr") book.uncalculated = uncalculated_of(node);
            book.counts_from_1904 = flag_of(node, "date1904", book.counts_from_1904);
            const auto relation = relations->find(attribute_of(node, "id"));
            if (relation != relations->end() && relation->second.kind == "worksheet") {
                const std::string_view state = attribute_of(node, "state");
                book.sheets.push_back({std::string(attribute_of(node, "name")),
                                       relation->second.part,
                                       !state.empty() && state != "visible"});
            }
            return Result<>();
        });
    if (done && book.sheets.empty()) return other_format("a document with no worksheets");
    if (const std::string part = part_of_kind(*relations, "styles"); done && !part.empty()) {
        done = read_styles(package, part, book);
    }
    // Some generators declare shared strings and write none.
    if (const std::string part = part_of_kind(*relations, "sharedStrings");
        done && package.has(part)) {
        done = package.scan(
            part, {"si"}, {.elements = request.limits.max_cells},
            [&](pugi::xml_node node) -> Result<> {
                book.strings += string_of(node);
                if (book.strings.size() > request.limits.max_file_bytes) {
                    return beyond_limit(whole, request.limits.max_file_bytes, "bytes of text");
                }
                book.string_ends.push_back(static_cast<std::uint32_t>(book.strings.size()));
                return {};
            });
    }
    if (!done) return done.error();
    return book;
}

}  // namespace uikit::tables::detail
