SELECT id, array(i, ti), array(s, g, NULL), array(de, 1), array(), array(NULL), array(ints, ints), array(i, s),
  array(dt, ts), map(g, i), map('a', s, 'b', g, 'a', num), map(id, de), map(), struct(i, s),
  named_struct('A', dt, 'b', ints), array(st)
FROM awkward
----
int, array<int>, array<string>, array<decimal(12,2)>, array<string>, array<string>, array<array<int>>, array<string>, array<timestamp>, map<string,int>, map<string,string>, map<int,decimal(10,2)>, map<string,string>, struct<col1:int,col2:string>, struct<a:date,b:array<int>>, array<struct<name:string,age:int>>
[1,[100,1],["hello","a",null],[12.34,1],[],[null],[[1,2,3],[1,2,3]],["100","hello"],["2024-02-29 00:00:00","2024-02-29 13:45:30"],{"a":100},{"a":"12","b":"a"},{"1":12.34},{},{"col1":100,"col2":"hello"},{"a":"2024-02-29","b":[1,2,3]},[{"name":"Ann","age":30}]]
[10,[2147483647,127],["zzz","max",null],[99999999.99,1],[],[null],[[2147483647],[2147483647]],["2147483647","zzz"],["9999-12-31 00:00:00","9999-12-31 23:59:59.999999"],{"max":2147483647},{"a":"9223372036854775808","b":"max"},{"10":99999999.99},{},{"col1":2147483647,"col2":"zzz"},{"a":"9999-12-31","b":[2147483647]},[{"name":"zzz","age":2147483647}]]
[11,[-2147483648,-128],[" ","min",null],[-99999999.99,1],[],[null],[[-2147483648],[-2147483648]],["-2147483648"," "],["0001-01-01 00:00:00","0001-01-01 00:00:00"],{"min":-2147483648},{"a":"-2147483649","b":"min"},{"11":-99999999.99},{},{"col1":-2147483648,"col2":" "},{"a":"0001-01-01","b":[-2147483648]},[{"name":" ","age":-2147483648}]]
[12,[null,null],["NULL","odd",null],[0.01,1],[],[null],[[null,null],[null,null]],[null,"NULL"],["2000-02-29 00:00:00","2000-02-29 12:00:00.123456"],{"odd":null},{"a":"true","b":"odd"},{"12":0.01},{},{"col1":null,"col2":"NULL"},{"a":"2000-02-29","b":[null,null]},[{"name":"é","age":1}]]
[2,[-200,-2],["Hello World","a",null],[-0.05,1],[],[null],[[3,1,2,1],[3,1,2,1]],["-200","Hello World"],["1999-12-31 00:00:00","1999-12-31 23:59:59.999"],{"a":-200},{"a":"-3.7","b":"a"},{"2":-0.05},{},{"col1":-200,"col2":"Hello World"},{"a":"1999-12-31","b":[3,1,2,1]},[{"name":"Bo","age":null}]]
[3,[null,null],[null,null,null],[null,1],[],[null],[null,null],[null,null],[null,null],{"null":null},{"a":null,"b":null},{"3":null},{},{"col1":null,"col2":null},{"a":null,"b":null},[null]]
[4,[0,0],["","b",null],[0,1],[],[null],[[],[]],["0",""],["1970-01-01 00:00:00","1970-01-01 00:00:00"],{"b":0},{"a":"","b":"b"},{"4":0},{},{"col1":0,"col2":""},{"a":"1970-01-01","b":[]},[{"name":"","age":0}]]
[5,[70000,7],["数据仓库","b",null],[2.5,1],[],[null],[[null,5],[null,5]],["70000","数据仓库"],["2023-01-01 00:00:00","2023-01-01 00:00:00.000001"],{"b":70000},{"a":" 42 ","b":"b"},{"5":2.5},{},{"col1":70000,"col2":"数据仓库"},{"a":"2023-01-01","b":[null,5]},[{"name":"李","age":7}]]
[6,[100,7],["a😀b","中",null],[12.34,1],[],[null],[[7],[7]],["100","a😀b"],["1969-12-31 00:00:00","1969-12-31 23:59:59.5"],{"中":100},{"a":"1e3","b":"中"},{"6":12.34},{},{"col1":100,"col2":"a😀b"},{"a":"1969-12-31","b":[7]},[{"name":null,"age":null}]]
[7,[3,-1],["  padded  ","a",null],[-3.5,1],[],[null],[[1,2,3],[1,2,3]],["3","  padded  "],["2020-12-31 00:00:00","2021-01-03 08:05:09"],{"a":3},{"a":"abc","b":"a"},{"7":-3.5},{},{"col1":3,"col2":"  padded  "},{"a":"2020-12-31","b":[1,2,3]},[{"name":"Ann","age":30}]]
[8,[null,100],["a,b;c\t\"d\"\n\\e'%_","",null],[null,1],[],[null],[[-1,0],[-1,0]],[null,"a,b;c\t\"d\"\n\\e'%_"],[null,null],{"":null},{"a":"007","b":""},{"8":null},{},{"col1":null,"col2":"a,b;c\t\"d\"\n\\e'%_"},{"a":null,"b":[-1,0]},[null]]
[9,[15,5],["ｚ",null,null],[999.99,1],[],[null],[null,null],["15","ｚ"],["1900-03-01 00:00:00","2038-01-19 03:14:08"],{"null":15},{"a":"2024-03-15","b":null},{"9":999.99},{},{"col1":15,"col2":"ｚ"},{"a":"1900-03-01","b":null},[{"name":"a\"b","age":-1}]]

SELECT id, ints[0], ints[2], ints[id - 1], strs[1], m['a'], map('a', 1, '中', 2)[g], m['键'], st.name, st.age,
  array(st, st).age, array(ints)[0][0], split(s, ' ')[1], map(1, 'x')[ti], array(wide, de)[0],
  named_struct('a', st).a.name, ints[-1]
FROM awkward
----
int, int, int, int, string, int, int, int, string, int, array<int>, int, string, string, decimal(38,10), string, int
[1,1,3,1,"b",1,1,null,"Ann",30,[30,30],1,null,"x",1.5000000000,"Ann",null]
[10,2147483647,null,null,null,null,null,null,"zzz",2147483647,[2147483647,2147483647],2147483647,null,null,9999999999999999999999999999.9999999999,"zzz",null]
[11,-2147483648,null,null,null,null,null,null," ",-2147483648,[-2147483648,-2147483648],-2147483648,"",null,-9999999999999999999999999999.9999999999," ",null]
[12,null,null,null,null,null,null,null,"é",1,[1,1],null,null,null,0.3333333333,"é",null]
[2,3,2,1,"a",null,1,null,"Bo",null,[null,null],3,"World",null,-2.0000000001,"Bo",null]
[3,null,null,null,null,null,null,null,null,null,[null,null],null,null,null,null,null,null]
[4,null,null,null,null,null,null,null,"",0,[0,0],null,null,null,0.0000000000,"",null]
[5,null,null,null,"",null,null,5,"李",7,[7,7],null,null,null,12345678901234567890.1234567890,"李",null]
[6,7,null,null,"ｚ",null,2,null,null,null,[null,null],7,null,null,0.0000000001,null,null]
[7,1,3,null,"y,z",1,1,null,"Ann",30,[30,30],1,"",null,null,"Ann",null]
[8,-1,null,null,"a",3,null,null,null,null,[null,null],-1,null,null,100.0000000000,null,null]
[9,null,null,null,null,null,null,null,"a\"b",-1,[-1,-1],null,null,null,-0.5000000000,"a\"b",null]

SELECT id, size(ints), size(strs), size(m), size(NULL), size(split(s, 'l')), array_contains(ints, 1),
  array_contains(strs, ''), array_contains(strs, g), array_contains(ints, i), array_contains(array(de), de),
  sort_array(ints), sort_array(strs), sort_array(array(d, 0, f)), sort_array(array(wide, de)),
  sort_array(array(st, named_struct('name', 'B', 'age', 1))), map_keys(m), map_values(m)
FROM awkward
----
int, int, int, int, int, int, boolean, boolean, boolean, boolean, boolean, array<int>, array<string>, array<double>, array<decimal(38,10)>, array<struct<name:string,age:int>>, array<string>, array<int>
[1,3,2,2,-1,3,true,false,true,false,true,[1,2,3],["a","b"],[0.0,1.5,2.25],[1.5,12.34],[{"name":"Ann","age":30},{"name":"B","age":1}],["a","b"],[1,2]]
[10,1,1,1,-1,1,false,false,false,true,true,[2147483647],["zzz"],[0.0,3.4028234663852886E38,1.7976931348623157E308],[99999999.99,9999999999999999999999999999.9999999999],[{"name":"B","age":1},{"name":"zzz","age":2147483647}],["max"],[2147483647]]
[11,1,1,1,-1,1,false,false,false,true,true,[-2147483648],[" "],[-1.7976931348623157E308,-3.4028234663852886E38,0.0],[-9999999999999999999999999999.9999999999,-99999999.99],[{"name":" ","age":-2147483648},{"name":"B","age":1}],[""],[-2147483648]]
[12,2,2,1,-1,1,false,false,false,false,true,[null,null],[null,null],[0.0,"Infinity","NaN"],[0.01,0.3333333333],[{"name":"B","age":1},{"name":"é","age":1}],["a"],[null]]
[2,4,3,1,-1,4,true,false,true,false,true,[1,1,2,3],["a","b","b"],[-7.5,-0.25,0.0],[-2.0000000001,-0.05],[{"name":"B","age":1},{"name":"Bo","age":null}],["b"],[-1]]
[3,-1,-1,-1,-1,-1,false,false,false,false,false,null,null,[null,null,0.0],[null,null],[null,{"name":"B","age":1}],[],[]]
[4,0,0,0,-1,1,false,false,false,false,true,[],[],[0.0,0.0,0.0],[0,0],[{"name":"","age":0},{"name":"B","age":1}],[],[]]
[5,2,3,2,-1,1,false,true,false,false,true,[null,5],[null,"","中"],[0.0,0.1,0.10000000149011612],[2.5,12345678901234567890.123456789],[{"name":"B","age":1},{"name":"李","age":7}],["键","n"],[5,null]]
[6,1,2,1,-1,1,false,false,false,false,true,[7],["ｚ","😀"],[0.0,2.5,1234567.891],[0.0000000001,12.34],[{"name":null,"age":null},{"name":"B","age":1}],["😀"],[0]]
[7,3,2,2,-1,1,true,false,false,true,true,[1,2,3],[" x ","y,z"],[null,-2.5,0.0],[null,-3.5],[{"name":"Ann","age":30},{"name":"B","age":1}],["a","b"],[1,2]]
[8,2,2,2,-1,1,false,false,false,false,false,[-1,0],["A","a"],[null,0.0,100.125],[null,100],[null,{"name":"B","age":1}],["z","a"],[26,3]]
[9,-1,1,-1,-1,1,false,false,false,false,true,null,["null"],[0.0,1.5E-7,9.999999747378752E-6],[-0.5,999.99],[{"name":"B","age":1},{"name":"a\"b","age":-1}],[],[]]

SELECT size(s) FROM awkward
----
refused
-- SemanticException [Error 10016]: Line 1:12 Argument type mismatch 's': "map" or "list" is expected at function SIZE,

SELECT array_contains(ints, 'a') FROM awkward
----
refused
-- SemanticException [Error 10016]: Line 1:28 Argument type mismatch ''a'': "int" expected at function ARRAY_CONTAINS, b

SELECT st.height FROM awkward
----
refused
-- RuntimeException cannot find field height(lowercase form: height) in [name, age]

SELECT s[0] FROM awkward
----
refused
-- SemanticException [Error 10033]: Line 1:7 [] not valid on non-collection types '0': string

SELECT map(1) FROM awkward
----
refused
-- SemanticException [Error 10015]: Line 1:7 Arguments length mismatch '1': Arguments must be in key/value pairs

SELECT named_struct(s, 1) FROM awkward
----
refused
-- SemanticException [Error 10016]: Line 1:20 Argument type mismatch 's': Even arguments to NAMED_STRUCT must be a const

SELECT array(bo, i) FROM awkward
----
refused
-- SemanticException [Error 10016]: Line 1:17 Argument type mismatch 'i': Argument type "int" is different from precedin

SELECT ints['a'] FROM awkward
----
refused
-- SemanticException 1:11 Not proper type for index of ARRAY. Currently, only integer type is supported. Error encounter

SELECT map_keys(ints) FROM awkward
----
refused
-- SemanticException [Error 10016]: Line 1:16 Argument type mismatch 'ints': "map" is expected at function MAP_KEYS, but
