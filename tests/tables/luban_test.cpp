#include <tests/tables/support.hpp>

namespace tables_test {
namespace {

TEST_CASE("a Luban header gives names, types and comments without a schema") {
    const Table table = table_of(
        "##var,id,name,#note,,hp,rate,on,until,quality\n"
        "##type,int,string,,,long?,float,bool,datetime?,item.Quality\n"
        "##group,,c\n"
        "##,编号,名字\n"
        ",1,金币,x,y,null,0.5,是,2024-01-02 03:04:05,白\n"
        "##,2,left out\n"
        ",,,only a note\n"
        "test,3\n");
    CHECK(shown(table) ==
          "{'id':1,'name':'金币','hp':null,'rate':0.5,'on':true,'until':'2024-01-02T03:04:05','"
          "quality':'白'}"
          "{'id':3,'name':'','hp':null,'rate':0,'on':false,'until':null,'quality':''}");
    CHECK(table.schema().columns[1].comment == "名字");
    CHECK(table.find(3) == table[1]);
}

TEST_CASE("Luban's header rows may come in any order, and old sheets start with a bare ##") {
    CHECK(rows_of("Units\n\n##,hp\n,1\n") == "{'hp':'1'}");
    CHECK(rows_of("##type,int\n##var,hp\n,1\n") == "{'hp':1}");
    CHECK(rows_of("##,hp,R&D\n##,comment\n,1,x\n") == "{'hp':'1','R&D':'x'}");
    CHECK(table_of("##var,a\n##,first\n##comment,chosen\n").schema().columns[0].comment ==
          "chosen");
}

TEST_CASE("Luban lists take their separator from the type or the name") {
    CHECK(rows_of("##var,a,b#sep=/,c\n##type,\"(list#sep=,),int\",\"array,string\",\"set,float\"\n"
                  ",\"1,2\",x|y/z,1.5|2\n") == "{'a':[1,2],'b':['x|y','z'],'c':[1.5,2]}");
}

TEST_CASE("Luban types, ranges and ids are checked") {
    CHECK(problems_of(
              "##var,id,small,level\n##type,int,byte,\"int#range=[1, 9]\"\n,1,256,0\n,1,0,9\n") ==
          "t:3:3: cell C3, column \"small\": expected a whole number from 0 to 255, found \"256\"\n"
          "t:3:4: cell D3, column \"level\": expected a whole number from 1 to 9, found \"0\"\n"
          "t:4:2: cell B4, column \"id\": \"1\" must be unique, and is already used on line 3");
}

TEST_CASE("a schema's type overrules the ##type row") {
    CHECK(rows_of("##var,a,b\n##type,int,int\n,1,2\n",
                  {.columns = {{.name = "a", .type = Type::text}, {.name = "b"}}}) ==
          "{'a':'1','b':2}");
}

TEST_CASE("Luban layouts that are not flat are refused by name") {
    CHECK(problems_of("##var,id,reward\n##var,,count\n") ==
          Containing{"t:2: only Luban's flat header"});
    CHECK(problems_of("##var,id,*rewards\n") == Containing{"a list over several rows"});
    CHECK(problems_of("##var#column,##type\nid,int\n") == Containing{"a vertical table"});
}

TEST_CASE("outside a Luban sheet, ## is only text") {
    CHECK(rows_of("name,n\n##,1\n##a,2\n") == "{'name':'##','n':'1'}{'name':'##a','n':'2'}");
}

}  // namespace
}  // namespace tables_test
