#include <uikit/tables/detail/formula_errors.hpp>

#include <uikit/core/message.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <array>

namespace uikit::tables::detail {
namespace {

using namespace uikit::detail;

// Latin, Greek or Cyrillic: the other scripts keep the English names.
bool is_error_name(std::string_view name) {
    for (std::string_view rest = name; !rest.empty();) {
        const CodePoint c = first_code_point(rest);
        const bool capital =
            (c.value >= 'A' && c.value <= 'Z') || (c.value >= U'¡' && c.value <= U'Я');
        if (!capital && std::string_view("/0._-").find(rest[0]) == rest.npos) return false;
        rest.remove_prefix(c.size);
    }
    return name.size() > 1;
}

// LibreOffice's word for "error", and a code from 500 up.
bool is_numbered_error(std::string_view text) {
    constexpr std::array<std::string_view, 20> words{
        "Err",  "Erro", "Error", "Chyba",  "Fejl",   "Fehler",  "Virhe",  "Hiba", "Feil", "Fout",
        "Błąd", "Fel",  "Hata",  "Σφάλμα", "Ошибка", "Помилка", "エラー", "오류", "错误", "錯誤"};
    const std::size_t code = text.find_last_not_of("0123456789") + 1;
    if (text.size() != code + 3 || text[code] != '5') return false;
    const std::string_view label = trim(text.substr(0, code));
    const std::size_t colon = std::min(label.find(':'), label.find("："));
    return colon != label.npos &&
           colon + first_code_point(label.substr(colon)).size == label.size() &&
           std::find(words.begin(), words.end(), trim(label.substr(0, colon))) != words.end();
}

}  // namespace

bool is_formula_error(std::string_view text) {
    if (!text.starts_with('#'))
        return text.size() > 6 && text.size() < 24 && is_numbered_error(text);
    if (text.ends_with('!') || text.ends_with('?'))
        return is_error_name(trim(text.substr(1, text.size() - 2)));
    constexpr std::array<std::string_view, 15> not_available{
        "#N/A",         "#NV",  "#N/D", "#N/B",    "#N/DISP",  "#I/T",      "#IT",
        "#Н/Д",         "#Δ/Υ", "#YOK", "#SAKNAS", "#PUUTTUU", "#HIÁNYZIK", "#NENÍ_K_DISPOZICI",
        "#GETTING_DATA"};
    return std::find(not_available.begin(), not_available.end(), text) != not_available.end();
}

}  // namespace uikit::tables::detail
