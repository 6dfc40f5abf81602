-- Every type comes through unchanged.
SELECT * FROM awkward
----
int, string, boolean, tinyint, smallint, int, bigint, float, double, decimal(10,2), decimal(38,10), string, string, char(5), varchar(10), binary, date, timestamp, array<int>, array<string>, map<string,int>, struct<name:string,age:int>
[1,"a",true,1,10,100,1000,1.5,2.25,12.34,1.5000000000,"hello","12","ab","abc","aGk=","2024-02-29","2024-02-29 13:45:30",[1,2,3],["a","b"],{"a":1,"b":2},{"name":"Ann","age":30}]
[10,"max",true,127,32767,2147483647,9223372036854775807,3.4028235E38,1.7976931348623157E308,99999999.99,9999999999999999999999999999.9999999999,"zzz","9223372036854775808","zzzzz","zzzzzzzzzz","////","9999-12-31","9999-12-31 23:59:59.999999",[2147483647],["zzz"],{"max":2147483647},{"name":"zzz","age":2147483647}]
[11,"min",false,-128,-32768,-2147483648,-9223372036854775807,-3.4028235E38,-1.7976931348623157E308,-99999999.99,-9999999999999999999999999999.9999999999," ","-2147483649","!"," ","AA==","0001-01-01","0001-01-01 00:00:00",[-2147483648],[" "],{"":-2147483648},{"name":" ","age":-2147483648}]
[12,"odd",null,null,null,null,9007199254740993,"Infinity","NaN",0.01,0.3333333333,"NULL","true",null,null,null,"2000-02-29","2000-02-29 12:00:00.123456",[null,null],[null,null],{"a":null},{"name":"é","age":1}]
[2,"a",false,-2,-20,-200,-2000,-0.25,-7.5,-0.05,-2.0000000001,"Hello World","-3.7","abcde","Hello Worl","AP8=","1999-12-31","1999-12-31 23:59:59.999",[3,1,2,1],["b","a","b"],{"b":-1},{"name":"Bo","age":null}]
[3,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]
[4,"b",false,0,0,0,0,0.0,0.0,0.00,0.0000000000,"","","","","","1970-01-01","1970-01-01 00:00:00",[],[],{},{"name":"","age":0}]
[5,"b",true,7,300,70000,5000000000,0.1,0.1,2.50,12345678901234567890.1234567890,"数据仓库"," 42 ","中文","数据","5Lit","2023-01-01","2023-01-01 00:00:00.000001",[null,5],["中","",null],{"键":5,"n":null},{"name":"李","age":7}]
[6,"中",true,7,300,100,1000,2.5,1234567.891,12.34,0.0000000001,"a😀b","1e3","😀","é😀","8J+YgA==","1969-12-31","1969-12-31 23:59:59.5",[7],["😀","ｚ"],{"😀":0},{"name":null,"age":null}]
[7,"a",null,-1,null,3,-3,null,-2.5,-3.50,null,"  padded  ","abc"," a","ab ",null,"2020-12-31","2021-01-03 08:05:09",[1,2,3],[" x ","y,z"],{"a":1,"b":2},{"name":"Ann","age":30}]
[8,"",false,100,1000,null,7,100.125,null,null,100.0000000000,"a,b;c\t\"d\"\n\\e'%_","007","ab","abc","aGk=",null,null,[-1,0],["A","a"],{"z":26,"a":3},null]
[9,null,true,5,-5,15,25,1.0E-5,1.5E-7,999.99,-0.5000000000,"ｚ","2024-03-15","AB","NULL","YQ==","1900-03-01","2038-01-19 03:14:08",null,["null"],null,{"name":"a\"b","age":-1}]

-- No FROM.
SELECT 1, 'a', 1.50, 1e3, 1Y, 1S, 1L, 3000000000, 9223372036854775808, 0.05, 100.0, TRUE, DATE '2024-02-29'
----
int, string, decimal(2,1), double, tinyint, smallint, bigint, bigint, decimal(19,0), decimal(2,2), decimal(3,0), boolean, date
[1,"a",1.5,1000.0,1,1,1,3000000000,9223372036854775808,0.05,100,true,"2024-02-29"]

-- A bare NULL.
SELECT NULL, sid FROM student WHERE sid = 1
----
void, int
[null,1]

-- No FROM, and a condition that fails.
SELECT 1 WHERE 1 = 0
----
int

-- A star among other items, and a column twice.
SELECT dname, d.*, deptno + 1 AS next FROM dept d
----
string, int, string, string, int
["Finance",10,"Finance","Leeds",11]
["Research",20,"Research","成都",21]
["Sales",30,"Sales","Leeds",31]
["Support",40,"Support",null,41]

-- Any letter case, back-quotes, double quotes, comments, and a name that starts with digits.
select `SName`, S.Sid 01_id -- the key
From STUDENT s where sex = "女"
----
string, int
["Amy",3]
["Zoë",8]
["何雨",6]
["林晓",1]

-- WHERE keeps neither false nor NULL.
SELECT sid, cid FROM score WHERE NOT score >= 60
----
int, string
[2,"02"]
[4,"01"]
[4,"02"]
[6,"01"]
[9,"03"]

-- Three-valued logic.
SELECT id FROM awkward WHERE bo OR i > 0 AND NOT (d < 0)
----
int
[10]
[1]
[5]
[6]
[9]

-- A boolean column as the condition.
SELECT id, amount FROM orders WHERE paid
----
bigint, decimal(10,2)
[5000000002,85.13]
[5000000003,41.43]
[5000000004,38.57]
[5000000005,null]
[5000000006,49.44]
[5000000007,31.61]
[5000000008,12.28]
[5000000011,51.19]
[5000000012,13.99]
[5000000014,53.40]

-- A condition that is always NULL.
SELECT id FROM awkward WHERE i = NULL
----
int

-- IN, BETWEEN and LIKE together.
SELECT ename FROM emp WHERE job IN ('clerk', 'seller') AND sal BETWEEN 1900 AND 2750.25 AND ename NOT LIKE 'K%'
----
string
["Gupta"]
["Holm"]
["Lopez"]

-- NOT IN with a NULL in its list keeps nothing.
SELECT sid FROM student WHERE sid NOT IN (1, NULL)
----
int

-- Text compared with a number, and a date with text.
SELECT cid, sid FROM score WHERE cid = 2 AND sid IN (SELECT sid FROM student WHERE birth >= '2001-01-01')
----
string, int
["02",1]
["02",3]
["02",4]
["02",7]

-- Members of nested values.
SELECT id, ints[0], strs[5], m['a'], st.name, a.st.age FROM awkward a WHERE size(ints) > 0 OR st.age = 0
----
int, int, string, int, string, int
[1,1,null,1,"Ann",30]
[10,2147483647,null,null,"zzz",2147483647]
[11,-2147483648,null,null," ",-2147483648]
[12,null,null,null,"é",1]
[2,3,null,null,"Bo",null]
[4,null,null,null,"",0]
[5,null,null,null,"李",7]
[6,7,null,null,null,null]
[7,1,null,1,"Ann",30]
[8,-1,null,3,null,null]

-- Nested values that are built, with keys that are not text.
SELECT map(deptno, array(dname, loc)), named_struct('n', deptno, 'l', array(1.5)) FROM dept
----
map<int,array<string>>, struct<n:int,l:array<decimal(2,1)>>
[{"10":["Finance","Leeds"]},{"n":10,"l":[1.5]}]
[{"20":["Research","成都"]},{"n":20,"l":[1.5]}]
[{"30":["Sales","Leeds"]},{"n":30,"l":[1.5]}]
[{"40":["Support",null]},{"n":40,"l":[1.5]}]

-- A table's own name as a qualifier.
SELECT student.sname FROM student WHERE student.class IS NULL
----
string
["周远"]

-- An alias that hides a column: WHERE sees the column.
SELECT sid + 100 AS sid FROM student WHERE sid < 3
----
int
[101]
[102]

-- CASE in the select list and in the condition.
SELECT sid, CASE WHEN score >= 80 THEN 'good' WHEN score >= 60 THEN 'pass' END
FROM score WHERE CASE cid WHEN '03' THEN TRUE ELSE FALSE END
----
int, string
[1,"pass"]
[2,"pass"]
[3,"good"]
[5,null]
[6,"pass"]
[9,null]
