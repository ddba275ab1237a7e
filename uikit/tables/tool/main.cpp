#include <demo_app/startup/out_of_memory.hpp>
#include <demo_app/startup/utf8_console.hpp>
#include <uikit/tables/tool/commands.hpp>
#include <uikit/tables/tool/cpp_text.hpp>

#include <CLI/CLI.hpp>

#include <cstdio>
#include <string>

namespace {

using namespace uikit::tables;

constexpr int bad_data = 1;
constexpr int bad_usage = 2;

void add_format_options(CLI::App& command, Format& format) {
    const auto add = [&](const char* name, const char* help,
                         const std::function<void(const std::string&)>& set) {
        return command.add_option_function<std::string>(name, set, help);
    };
    command.add_option("--sheet", format.sheet, "The sheet of a workbook");
    command.add_option("--encoding", format.encoding,
                       "Such as gbk or windows-1252, for text that is not UTF-8");
    command.add_option("--header-row", format.header_row, "The row that names the columns, from 1");
    command.add_option("--first-data-row", format.first_data_row,
                       "Skip the rows between the header and this one");
    command.add_option("--last-data-row", format.last_data_row, "Skip the rows below this one");
    add("--comment-mark", "Skip the rows that start with this, such as #; with \"\", skip none",
        [&format](const std::string& text) { format.comment_mark = text; });
    add("--delimiter", "One character, or \"tab\"", [&format](const std::string& text) {
        if (text != "tab" && text.size() != 1)
            throw CLI::ValidationError("--delimiter", "give one character, or \"tab\"");
        format.delimiter = text == "tab" ? '\t' : text[0];
    });
    add("--decimal", "The decimal mark", [&format](const std::string& text) {
        format.decimal = text[0];
    })->check(CLI::IsMember({".", ","}));
    add("--date-order", "How to read 01/02/2024", [&format](const std::string& text) {
        format.date_order = text == "day_first" ? DateOrder::day_first : DateOrder::month_first;
    })->check(CLI::IsMember({"day_first", "month_first"}));
}

int fail(int status, const std::string& message) {
    std::fprintf(stderr, "%s\n", message.c_str());
    return status;
}

}  // namespace

int main(int argc, char** argv) {
    startup::exit_when_out_of_memory();
    const startup::Utf8Console console(argc, argv);
    CLI::App app("Reads, checks and converts config tables: CSV, TSV, JSON and XLSX.",
                 "uikit-tables");
    app.set_version_flag("--version", "uikit-tables " UIKIT_VERSION);
    app.require_subcommand(1);
    app.allow_windows_style_options(false);  // so that a path may start with a slash

    tool::Request request;
    const auto add_command = [&](const char* name, const char* help, const char* output_help) {
        CLI::App* command = app.add_subcommand(name, help);
        command->add_option("FILE", request.files, "A table; without one, the schema's own files");
        command->add_option("--schema", request.schema, "A JSON file that describes the tables");
        command->add_option("--table", request.table, "Which of the schema's tables is meant");
        if (output_help != nullptr) command->add_option("-o,--output", request.output, output_help);
        add_format_options(*command, request.format);
        return command;
    };
    const CLI::App* dump =
        add_command("dump", "Print the rows as one JSON array of objects",
                    "Write to this file; for all of a schema's tables, to this folder");
    const CLI::App* check = add_command("check", "List every problem", nullptr);
    CLI::App* codegen =
        add_command("codegen", "Write C++ structs and their loaders", "Write to this header");
    add_command("template", "Write a blank CSV with the names, types and comments",
                "Write to this new file");
    codegen->add_option("--namespace", request.name_space, "Where the structs go")
        ->capture_default_str();
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : bad_usage;
    }

    std::erase(request.files, "");
    if (request.files.empty() && request.schema.empty())
        return fail(bad_usage, "Give a FILE, a --schema, or both.");
    if (request.files.size() > 1 && !check->parsed())
        return fail(bad_usage, "Only check takes more than one FILE.");
    if (!tool::is_namespace_name(request.name_space)) {
        return fail(bad_usage, "--namespace must be a C++ name, such as game or game::config.");
    }
    // A JSON table has no types to write out, so these commands take a lone JSON file as the
    // schema.
    if (!dump->parsed() && !check->parsed() && request.schema.empty() &&
        request.files[0].ends_with(".json")) {
        request.schema = request.files[0];
        request.files.clear();
    }

    const uikit::Result<> done = dump->parsed()      ? tool::dump(request)
                                 : check->parsed()   ? tool::check(request)
                                 : codegen->parsed() ? tool::codegen(request)
                                                     : tool::write_template(request);
    return done ? 0 : fail(bad_data, done.error().message());
}
