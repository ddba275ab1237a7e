#pragma once

#include <uikit/core/result.hpp>
#include <uikit/tables/load.hpp>
#include <uikit/text/translator.hpp>

#include <string_view>

// Threads: any thread may load a translator, and any number of threads may use the result.

namespace uikit {

/// Reads one language from a table with the columns `text`, `id` (optional) and one for each
/// language, such as `fr`. The kit's own texts are listed that way in docs/texts.csv.
///
/// A row with an id translates its text only for the item, unit or skill of that id, and a row
/// without one wherever else the text appears. An empty cell translates nothing. Two rows that
/// disagree are refused. A lookup takes O(log rows) and allocates nothing.
Result<Translator> load_translator(std::string_view path, std::string_view language,
                                   const tables::LoadOptions& options = {});

}  // namespace uikit
