#include <uikit/tables/tool/commands.hpp>

#include <uikit/core/message.hpp>
#include <uikit/io/file.hpp>
#include <uikit/io/problems.hpp>
#include <uikit/tables/load.hpp>
#include <uikit/tables/tool/writers.hpp>
#include <uikit/tables/xlsx/xlsx.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <cstdio>

namespace uikit::tables::tool {
namespace {

using namespace uikit::detail;
namespace fs = std::filesystem;

constexpr std::size_t most_problems = 1'000'000;

LoadOptions load_options() {
    LoadOptions options{.limits = {.max_problems = most_problems}};
#ifdef UIKIT_HAS_XLSX
    options.workbooks = xlsx_reader();
#endif
    return options;
}

std::string stem_of(const std::string& file) {
    return to_utf8(to_path(file).stem());
}

std::string schema_folder(const Request& request) {
    return to_utf8(to_path(request.schema).parent_path());
}

void overrule(Format& format, const Format& given) {
    if (!given.sheet.empty()) format.sheet = given.sheet;
    if (!given.encoding.empty()) format.encoding = given.encoding;
    if (given.delimiter != 0) format.delimiter = given.delimiter;
    if (given.decimal != 0) format.decimal = given.decimal;
    if (given.date_order != DateOrder::detect) format.date_order = given.date_order;
    if (given.header_row != 0) format.header_row = given.header_row;
    if (given.first_data_row != 0) format.first_data_row = given.first_data_row;
    if (given.last_data_row != 0) format.last_data_row = given.last_data_row;
    if (given.comment_mark) format.comment_mark = given.comment_mark;
}

// The schemas that a command works with, and which of them it is about.
struct Selection {
    std::vector<Schema> schemas;
    std::optional<std::size_t> chosen;
};

Result<Selection> select_schemas(const Request& request, const std::string& file, bool needs_one) {
    Selection selection;
    if (request.schema.empty()) {
        selection.schemas.push_back(
            {.name = request.table.empty() ? stem_of(file) : request.table});
    } else if (Result<std::vector<Schema>> schemas = load_schemas(request.schema)) {
        selection.schemas = std::move(*schemas);
    } else {
        return schemas.error();
    }

    std::vector<std::string_view> names;
    std::vector<std::size_t> fitting;
    for (const Schema& schema : selection.schemas) {
        const bool same_file = schema.file.empty() ? schema.name == stem_of(file)
                                                   : stem_of(schema.file) == stem_of(file);
        const bool same_sheet = request.format.sheet.empty() || schema.format.sheet.empty() ||
                                request.format.sheet == schema.format.sheet;
        const bool implied = selection.schemas.size() == 1 || (same_file && same_sheet);
        if (request.table.empty() ? implied : schema.name == request.table)
            fitting.push_back(names.size());
        names.push_back(schema.name);
    }
    if (fitting.size() == 1) {
        selection.chosen = fitting[0];
        overrule(selection.schemas[fitting[0]].format, request.format);
    } else if (needs_one || !file.empty() || !request.table.empty()) {
        return Error(ErrorCode::not_found, {.file = request.schema},
                     "say which table with --table: " + list_names(names));
    } else {
        for (Schema& schema : selection.schemas) overrule(schema.format, request.format);
    }
    return selection;
}

// Every table of the selection, so that references are checked. `file` stands in for the chosen
// one.
Result<std::vector<Table>> load_selection(const Request& request, Selection selection,
                                          const std::string& file) {
    if (!file.empty()) {
        Schema& schema = selection.schemas[*selection.chosen];
        std::error_code error;
        if (selection.schemas.size() == 1 || !fs::exists(to_path(file), error)) {
            Result<Table> table = load_table(file, schema, load_options());
            if (!table) return table.error();
            return std::vector{std::move(*table)};
        }
        schema.file = to_utf8(fs::absolute(to_path(file), error));
    }
    const Result<TableSet> set =
        load_tables(schema_folder(request), selection.schemas, load_options());
    if (!set) return set.error();
    return set->all();
}

std::string first_file(const Request& request) {
    return request.files.empty() ? "" : request.files.front();
}

bool write_to(std::FILE* file, std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), file);
    return std::ferror(file) == 0;
}

bool write_to(std::FILE* file, const Table& table) {
    table.write_json([&](std::string_view text) { write_to(file, text); });
    return std::ferror(file) == 0;
}

Result<> print(const auto& output) {
    if (write_to(stdout, output) && std::fflush(stdout) == 0) return {};
    return Error(ErrorCode::file_access, "cannot write to the standard output");
}

// To `path`, or to the standard output if that is empty.
Result<> write_output(const auto& output, const std::string& path, const Request& request,
                      const Selection& selection) {
    if (path.empty()) return print(output);
    const fs::path target = to_path(path);
    std::vector<fs::path> inputs{to_path(request.schema), to_path(first_file(request))};
    for (const Schema& schema : selection.schemas) {
        inputs.push_back(to_path(schema_folder(request)) / to_path(schema.file));
        if (!schema.file.empty() || request.schema.empty()) continue;
        for (const char* extension : {".csv", ".tsv", ".xlsx", ".json"}) {
            inputs.push_back(to_path(schema_folder(request)) / to_path(schema.name + extension));
        }
    }
    std::error_code error;
    if (std::any_of(inputs.begin(), inputs.end(),
                    [&](const fs::path& input) { return fs::equivalent(input, target, error); })) {
        return Error(ErrorCode::conflict, {.file = path},
                     "this is one of the inputs; choose another --output");
    }
    fs::create_directories(target.parent_path(), error);
    std::FILE* file = open_file(path, "wb");
    const bool written = file != nullptr && write_to(file, output);
    if (file == nullptr || std::fclose(file) != 0 || !written)
        return Error(ErrorCode::file_access, {.file = path}, "cannot write the file");
    return {};
}

// A table whose schema has no columns gets them from its file's header.
Result<> complete_from_files(const Request& request, Selection& selection) {
    const std::string file = first_file(request);
    const auto bare = [](const Schema& schema) { return schema.columns.empty(); };
    if (file.empty() && std::none_of(selection.schemas.begin(), selection.schemas.end(), bare))
        return {};
    const Result<std::vector<Table>> tables = load_selection(request, selection, file);
    if (!tables) return tables.error();
    for (std::size_t i = 0; i < tables->size(); ++i) {
        std::string own_file = selection.schemas[i].file;
        if (own_file.empty() && i == selection.chosen) own_file = to_utf8(to_path(file).filename());
        selection.schemas[i] = (*tables)[i].schema();
        selection.schemas[i].file = std::move(own_file);
    }
    return {};
}

Result<> check_file(const Request& request, const std::string& file, std::string& summary) {
    const Result<Selection> selection = select_schemas(request, file, false);
    if (!selection) return selection.error();
    const Result<std::vector<Table>> tables = load_selection(request, *selection, file);
    if (!tables) return tables.error();
    for (const Table& table : *tables) {
        const std::string& name = tables->size() == 1 && !file.empty() ? file : table.schema().name;
        summary += concat(printable(name), ": ", table.size(), table.size() == 1 ? " row" : " rows",
                          ", no problems\n");
        for (const Column& column : table.schema().columns) {
            if (tables->size() > 1 || column.target.empty() || column.target == table.schema().name)
                continue;
            summary += concat("  not checked: ", in_quotes(column.name), " refers to ",
                              in_quotes(column.target), ", which the schema does not describe\n");
        }
    }
    return {};
}

}  // namespace

Result<> dump(const Request& request) {
    const std::string file = first_file(request);
    const Result<Selection> selection = select_schemas(request, file, request.output.empty());
    if (!selection) return selection.error();
    const Result<std::vector<Table>> tables = load_selection(request, *selection, file);
    if (!tables) return tables.error();
    if (selection->chosen)
        return write_output((*tables)[*selection->chosen], request.output, request, *selection);

    for (const Table& table : *tables) {
        const std::string& name = table.schema().name;
        // Windows forbids these, and a folder of dumps may be shipped to any system.
        if (name.find_first_of("/\\:*?\"<>|") != std::string::npos) {
            return Error({.file = request.schema},
                         concat("the table name ", in_quotes(name), " cannot name a file"));
        }
        const std::string path = to_utf8(to_path(request.output) / to_path(name + ".json"));
        if (Result<> written = write_output(table, path, request, *selection); !written)
            return written;
    }
    return {};
}

Result<> check(const Request& request) {
    Problems problems(most_problems + 1);
    std::string summary;
    for (const std::string& file :
         request.files.empty() ? std::vector<std::string>(1) : request.files) {
        if (const Result<> checked = check_file(request, file, summary); !checked)
            problems.add(checked.error());
    }
    Result<> printed = print(summary);
    if (!problems.empty()) return problems.error();
    return printed;
}

Result<> codegen(const Request& request) {
    Result<Selection> selection = select_schemas(request, first_file(request), false);
    if (!selection) return selection.error();
    if (Result<> completed = complete_from_files(request, *selection); !completed) return completed;
    // Loading tables with no rows checks the schemas against each other.
    const Result<TableSet> trial =
        parse_tables([](const Schema&) { return std::string("[]"); }, selection->schemas);
    if (!trial) return trial.error();
    return write_output(generate_header(selection->schemas, request.name_space), request.output,
                        request, *selection);
}

Result<> write_template(const Request& request) {
    Result<Selection> selection = select_schemas(request, first_file(request), true);
    if (!selection) return selection.error();
    if (Result<> completed = complete_from_files(request, *selection); !completed) return completed;
    if (std::error_code error; fs::is_regular_file(to_path(request.output), error)) {
        return Error(ErrorCode::name_taken, {.file = request.output},
                     "the file exists, and a blank template would replace its rows");
    }
    const Result<std::string> file =
        csv_template(selection->schemas[*selection->chosen], selection->schemas);
    if (!file) return file.error();
    return write_output(*file, request.output, request, *selection);
}

}  // namespace uikit::tables::tool
