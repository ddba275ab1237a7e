#include <uikit/tables/load.hpp>

#include <cstdio>
#include <string>

using namespace uikit::tables;

int main() {
    const Schema schema{
        .key = "id",
        .columns = {{.name = "id", .type = Type::integer},
                    {.name = "name", .type = Type::text, .required = true, .aliases = {"名称"}},
                    {.name = "weight", .type = Type::number, .default_value = 1, .min = 0}}};

    // load_table(path, schema) does the same with a file.
    const auto items =
        parse_table("Spring patch\n\nID;名称;Weight\n1;金币;0,01\n2;Rope;\n", "items.csv", schema);
    if (!items) return 1;
    for (const Row item : *items) {
        std::printf("%s weighs %g\n", item["name"].to_string().c_str(), item["weight"].number());
    }
    std::puts(items->find(2).to_json().c_str());

    const auto edited =
        parse_table("id,name,weight\n1,Gold,#DIV/0!\n1,Rope,-2\n", "items.csv", schema);
    if (!edited) std::puts(edited.error().message().c_str());
}
