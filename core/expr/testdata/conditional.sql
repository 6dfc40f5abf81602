SELECT id, CASE WHEN i > 50 THEN 'big' WHEN i > 0 THEN 'small' END, CASE WHEN bo THEN i ELSE de END,
  CASE g WHEN 'a' THEN 1 WHEN '中' THEN 2.5 ELSE 0 END, CASE ti WHEN 7 THEN s ELSE g END,
  CASE WHEN bo THEN wide ELSE bi END, CASE WHEN bo THEN ints END, CASE WHEN i > 0 THEN f WHEN i < 0 THEN de END
FROM awkward
----
int, string, decimal(12,2), decimal(11,1), string, decimal(38,10), array<int>, float
[1,"big",100.00,1.0,"a",1.5000000000,[1,2,3],1.5]
[10,"big",2147483647.00,0.0,"max",9999999999999999999999999999.9999999999,[2147483647],3.4028235E38]
[11,null,-99999999.99,0.0,"min",-9223372036854775807.0000000000,null,-1.0E8]
[12,null,0.01,0.0,"odd",9007199254740993.0000000000,null,null]
[2,null,-0.05,1.0,"a",-2000.0000000000,null,-0.05]
[3,null,null,0.0,null,null,null,null]
[4,null,0.00,0.0,"b",0.0000000000,null,null]
[5,"big",70000.00,0.0,"数据仓库",12345678901234567890.1234567890,[null,5],0.1]
[6,"big",100.00,2.5,"a😀b",0.0000000001,[7],2.5]
[7,"small",-3.50,1.0,"a",-3.0000000000,null,null]
[8,null,null,0.0,"",7.0000000000,null,null]
[9,"small",15.00,0.0,null,-0.5000000000,null,1.0E-5]

SELECT id, CASE num WHEN 7 THEN 1 END, CASE bi WHEN '1000' THEN 1 END
FROM awkward
----
int, int, int
[1,null,1]
[10,null,null]
[11,null,null]
[12,null,null]
[2,null,null]
[3,null,null]
[4,null,null]
[5,null,null]
[6,null,1]
[7,null,null]
[8,1,null]
[9,null,null]

SELECT id, if(bo, 1, 0), if(bo, s, i), if(bo, dt, ts), if(NULL, 1, 2), if(bo, c, vc), if(bo, d, NULL),
  if(bo, ti, bi), if(bo, st, NULL), if(bo, dt, s), if(bo, de, s), if(bo, vc, i)
FROM awkward
----
int, int, string, timestamp, int, string, double, bigint, struct<name:string,age:int>, string, string, varchar(10)
[1,1,"hello","2024-02-29 00:00:00",2,"ab",2.25,1,{"name":"Ann","age":30},"2024-02-29","12.34","abc"]
[10,1,"zzz","9999-12-31 00:00:00",2,"zzzzz",1.7976931348623157E308,127,{"name":"zzz","age":2147483647},"9999-12-31","99999999.99","zzzzzzzzzz"]
[11,0,"-2147483648","0001-01-01 00:00:00",2," ",null,-9223372036854775807,null," "," ","-214748364"]
[12,0,null,"2000-02-29 12:00:00.123456",2,null,null,9007199254740993,null,"NULL","NULL",null]
[2,0,"-200","1999-12-31 23:59:59.999",2,"Hello Worl",null,-2000,null,"Hello World","Hello World","-200"]
[3,0,null,null,2,null,null,null,null,null,null,null]
[4,0,"0","1970-01-01 00:00:00",2,"",null,0,null,"","","0"]
[5,1,"数据仓库","2023-01-01 00:00:00",2,"中文",0.1,7,{"name":"李","age":7},"2023-01-01","2.5","数据"]
[6,1,"a😀b","1969-12-31 00:00:00",2,"😀",1234567.891,7,{"name":null,"age":null},"1969-12-31","12.34","é😀"]
[7,0,"3","2021-01-03 08:05:09",2,"ab ",null,-3,null,"  padded  ","  padded  ","3"]
[8,0,null,null,2,"abc",null,7,null,"a,b;c\t\"d\"\n\\e'%_","a,b;c\t\"d\"\n\\e'%_",null]
[9,1,"ｚ","1900-03-01 00:00:00",2,"AB",1.5E-7,5,{"name":"a\"b","age":-1},"1900-03-01","999.99","NULL"]

SELECT id, coalesce(i, si, ti), coalesce(s, 'none'), coalesce(wide, de), coalesce(NULL, d, 0), coalesce(dt, ts),
  coalesce(ints, array(9)), nvl(i, 0), nvl(de, 0), nvl(s, 0), nvl(bo, true), nvl(c, 'longer than five')
FROM awkward
----
int, int, string, decimal(38,10), double, timestamp, array<int>, int, decimal(12,2), string, boolean, string
[1,100,"hello",1.5000000000,2.25,"2024-02-29 00:00:00",[1,2,3],100,12.34,"hello",true,"ab"]
[10,2147483647,"zzz",9999999999999999999999999999.9999999999,1.7976931348623157E308,"9999-12-31 00:00:00",[2147483647],2147483647,99999999.99,"zzz",true,"zzzzz"]
[11,-2147483648," ",-9999999999999999999999999999.9999999999,-1.7976931348623157E308,"0001-01-01 00:00:00",[-2147483648],-2147483648,-99999999.99," ",false,"!"]
[12,null,"NULL",0.3333333333,"NaN","2000-02-29 00:00:00",[null,null],0,0.01,"NULL",true,"longer than five"]
[2,-200,"Hello World",-2.0000000001,-7.5,"1999-12-31 00:00:00",[3,1,2,1],-200,-0.05,"Hello World",false,"abcde"]
[3,null,"none",null,0.0,null,[9],0,0.00,"0",true,"longer than five"]
[4,0,"",0.0000000000,0.0,"1970-01-01 00:00:00",[],0,0.00,"",false,""]
[5,70000,"数据仓库",12345678901234567890.1234567890,0.1,"2023-01-01 00:00:00",[null,5],70000,2.50,"数据仓库",true,"中文"]
[6,100,"a😀b",0.0000000001,1234567.891,"1969-12-31 00:00:00",[7],100,12.34,"a😀b",true,"😀"]
[7,3,"  padded  ",-3.5000000000,-2.5,"2020-12-31 00:00:00",[1,2,3],3,-3.50,"  padded  ",true," a"]
[8,1000,"a,b;c\t\"d\"\n\\e'%_",100.0000000000,0.0,null,[-1,0],0,0.00,"a,b;c\t\"d\"\n\\e'%_",false,"ab"]
[9,15,"ｚ",-0.5000000000,1.5E-7,"1900-03-01 00:00:00",[9],15,999.99,"ｚ",true,"AB"]

SELECT id, nullif(i, 100), nullif(s, ''), nullif(de, 12.34), nullif(ti, si), nullif(dt, DATE '2024-02-29'),
  nullif(d, 0), nullif(bi, 0)
FROM awkward
----
int, int, string, decimal(10,2), tinyint, date, double, bigint
[1,null,"hello",null,1,null,2.25,1000]
[10,2147483647,"zzz",99999999.99,127,"9999-12-31",1.7976931348623157E308,9223372036854775807]
[11,-2147483648," ",-99999999.99,-128,"0001-01-01",-1.7976931348623157E308,-9223372036854775807]
[12,null,"NULL",0.01,null,"2000-02-29","NaN",9007199254740993]
[2,-200,"Hello World",-0.05,-2,"1999-12-31",-7.5,-2000]
[3,null,null,null,null,null,null,null]
[4,0,null,0.00,null,"1970-01-01",null,null]
[5,70000,"数据仓库",2.50,7,"2023-01-01",0.1,5000000000]
[6,null,"a😀b",null,7,"1969-12-31",1234567.891,1000]
[7,3,"  padded  ",-3.50,-1,"2020-12-31",-2.5,-3]
[8,null,"a,b;c\t\"d\"\n\\e'%_",null,100,null,null,7]
[9,15,"ｚ",999.99,5,"1900-03-01",1.5E-7,25]

SELECT id, greatest(i, si, ti), least(i, 50), greatest(s, g), least(de, wide), greatest(d, f), least(dt, ts),
  greatest(i, num), greatest(i, NULL), least(bo, true)
FROM awkward
----
int, int, int, string, decimal(38,10), double, timestamp, double, int, boolean
[1,100,50,"hello",1.5000000000,2.25,"2024-02-29 00:00:00",100.0,null,true]
[10,2147483647,50,"zzz",99999999.9900000000,1.7976931348623157E308,"9999-12-31 00:00:00",9.223372036854776E18,null,true]
[11,-128,-2147483648,"min",-9999999999999999999999999999.9999999999,-3.4028234663852886E38,"0001-01-01 00:00:00",-2.147483648E9,null,false]
[12,null,null,"odd",0.0100000000,"NaN","2000-02-29 00:00:00",null,null,null]
[2,-2,-200,"a",-2.0000000001,-0.25,"1999-12-31 00:00:00",-3.7,null,false]
[3,null,null,null,null,null,null,null,null,null]
[4,0,0,"b",0.0000000000,0.0,"1970-01-01 00:00:00",null,null,false]
[5,70000,50,"数据仓库",2.5000000000,0.10000000149011612,"2023-01-01 00:00:00",70000.0,null,true]
[6,300,50,"中",0.0000000001,1234567.891,"1969-12-31 00:00:00",1000.0,null,true]
[7,null,3,"a",null,null,"2020-12-31 00:00:00",null,null,null]
[8,null,null,"a,b;c\t\"d\"\n\\e'%_",null,null,null,null,null,false]
[9,15,15,null,-0.5000000000,9.999999747378752E-6,"1900-03-01 00:00:00",null,null,true]

-- Only the branch that a row takes can overflow.
SELECT id, CASE WHEN id < 10 THEN i + 1 END, if(id >= 10, 0, si + si), id < 10 AND i * 2 > 0, id > 9 OR -i < 0,
  coalesce(i, i + 1), if(id > 0, 1, 2147483647 + 1)
FROM awkward
----
int, int, int, boolean, boolean, int, int
[1,101,20,true,true,100,1]
[10,null,0,false,true,2147483647,1]
[11,null,0,false,true,-2147483648,1]
[12,null,0,false,true,null,1]
[2,-199,-40,false,false,-200,1]
[3,null,null,null,null,null,1]
[4,1,0,false,false,0,1]
[5,70001,600,true,true,70000,1]
[6,101,600,true,true,100,1]
[7,4,null,true,true,3,1]
[8,null,2000,null,null,null,1]
[9,16,-10,true,true,15,1]

SELECT if(i, 1, 2) FROM awkward
----
refused
-- SemanticException [Error 10016]: Line 1:10 Argument type mismatch 'i': The first argument of function IF should be "b

SELECT if(bo, bo, 1) FROM awkward
----
refused
-- SemanticException [Error 10016]: Line 1:18 Argument type mismatch '1': The second and the third arguments of function

SELECT coalesce(dt, 1) FROM awkward
----
refused
-- SemanticException [Error 10016]: Line 1:20 Argument type mismatch '1': The expressions after COALESCE should all have

SELECT nullif(i, 'a') FROM awkward
----
refused
-- SemanticException [Error 10016]: Line 1:17 Argument type mismatch ''a'': The expressions after NULLIF should belong t

SELECT greatest(i) FROM awkward
----
refused
-- SemanticException [Error 10015]: Line 1:7 Arguments length mismatch 'i': greatest requires at least 2 arguments, got
