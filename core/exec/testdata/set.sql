-- UNION ALL keeps repeats.
SELECT loc FROM dept UNION ALL SELECT teacher FROM course
----
string
["Leeds"]
["Leeds"]
["成都"]
["许老师"]
["高老师"]
["高老师"]
[null]
[null]

-- UNION drops them, and NULL is one value.
SELECT loc FROM dept UNION SELECT teacher FROM course
----
string
["Leeds"]
["成都"]
["许老师"]
["高老师"]
[null]

-- Operations apply from left to right.
SELECT 1 AS n UNION ALL SELECT 1 UNION SELECT 2 UNION ALL SELECT 2
----
int
[1]
[2]
[2]

-- INTERSECT binds no tighter than UNION.
SELECT deptno FROM dept UNION SELECT 1 INTERSECT SELECT deptno FROM emp
----
int
[10]
[20]
[30]

-- Numbers widen.
-- differs: Hive gives an int and a decimal a type that is too narrow for the int.
SELECT ti AS a, i AS b, bi AS c, f AS d, de AS e, i AS f, de AS g FROM awkward WHERE id IN (1, 5)
UNION ALL SELECT si, bi, f, d, wide, de, d + 0 FROM awkward WHERE id IN (2, 3)
----
smallint, bigint, float, double, decimal(38,10), decimal(10,2), double
[-20,-2000,-0.25,-7.5,-2.0000000001,-0.05,-7.5]
[1,100,1000.0,1.5,12.3400000000,100.00,12.34]
[7,70000,5.0E9,0.10000000149011612,2.5000000000,70000.00,2.5]
[null,null,null,null,null,null,null]
---- ours
smallint, bigint, float, double, decimal(38,10), decimal(12,2), double
[1,100,1000,1.5,12.3400000000,100.00,12.34]
[7,70000,5000000000,0.10000000149011612,2.5000000000,70000.00,2.5]
[-20,-2000,-0.25,-7.5,-2.0000000001,-0.05,-7.5]
[null,null,null,null,null,null,null]

-- Kinds of text widen, a date becomes a timestamp, and NULL takes the other type.
SELECT c AS a, vc AS b, dt AS c, NULL AS d FROM awkward WHERE id = 1 UNION ALL SELECT s, num, ts, de FROM awkward
WHERE id = 2
----
string, string, timestamp, decimal(10,2)
["Hello World","-3.7","1999-12-31 23:59:59.999",-0.05]
["ab","abc","2024-02-29 00:00:00",null]

-- A number with text is refused.
SELECT sid FROM student WHERE sid < 3 UNION ALL SELECT cid FROM course
----
refused
-- SemanticException 1:64 Schema of both sides of union should match: Column sid is of type int on first table and type

-- A date with text is refused.
SELECT birth FROM student WHERE sid = 1 UNION ALL SELECT day FROM visits WHERE uid = 'u3'
----
refused
-- SemanticException 1:66 Schema of both sides of union should match: Column birth is of type date on first table and ty

-- Values are widened before repeats are dropped.
SELECT i AS n FROM awkward WHERE id < 5 UNION SELECT wide FROM awkward WHERE id IN (1, 4, 8)
----
decimal(38,10)
[-200.0000000000]
[0.0000000000]
[1.5000000000]
[100.0000000000]
[null]

-- Nested values.
SELECT strs, st FROM awkward WHERE id < 3 UNION ALL SELECT category, named_struct('name', id, 'age', length)
FROM video WHERE length < 80
----
array<string>, struct<name:string,age:int>
[["Comedy"],{"name":"v4","age":45}]
[["Sports"],{"name":"v8","age":77}]
[["a","b"],{"name":"Ann","age":30}]
[["b","a","b"],{"name":"Bo","age":null}]
[[],{"name":"v6","age":30}]

-- ORDER BY and LIMIT apply to the whole, by the first side's names.
SELECT ename AS name FROM emp UNION ALL SELECT dname FROM dept ORDER BY name DESC LIMIT 5
----
string
["Support"]
["Sales"]
["Research"]
["Moss"]
["Lopez"]

-- Sides in brackets have their own.
(SELECT ename, sal FROM emp ORDER BY sal LIMIT 1) UNION ALL (SELECT ename, sal FROM emp ORDER BY sal DESC LIMIT 2)
----
string, decimal(7,2)
["Chen",6100.00]
["Ito",9000.00]
["Moss",1800.00]

-- INTERSECT matches NULL with NULL.
SELECT loc FROM dept INTERSECT SELECT IF(sid = 1, 'Leeds', class) FROM student
----
string
["Leeds"]
[null]

-- INTERSECT ALL keeps the lesser count.
SELECT sid FROM score WHERE score > 60 INTERSECT ALL SELECT sid FROM score WHERE score < 90
----
int
[1]
[1]
[2]
[2]
[3]
[3]
[5]
[6]
[7]

-- EXCEPT drops repeats.
SELECT job, mgr FROM emp EXCEPT SELECT job, mgr FROM emp WHERE deptno = 10
----
string, int
["analyst",103]
["clerk",105]
["seller",104]

-- EXCEPT ALL subtracts counts.
SELECT sid FROM score EXCEPT ALL SELECT sid FROM student
----
int
[1]
[1]
[2]
[2]
[3]
[3]
[4]
[5]
[5]
[6]
[9]

-- A union that is filtered and grouped.
SELECT k, count(*) FROM (SELECT deptno AS k FROM emp UNION ALL SELECT deptno FROM dept) t WHERE k > 10 GROUP BY k
----
int, bigint
[20,5]
[30,5]
[40,1]
