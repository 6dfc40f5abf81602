-- A NULL key and an empty one are groups of their own.
SELECT g, count(*), sum(ti) FROM awkward GROUP BY g
----
string, bigint, bigint
["",1,100]
["a",3,-2]
["b",2,7]
["max",1,127]
["min",1,-128]
["odd",1,null]
["中",1,7]
[null,2,5]

-- Keys of many types.
SELECT bo, de, c, wide, dt, f, count(*) FROM awkward GROUP BY bo, de, c, wide, dt, f
----
boolean, decimal(10,2), char(5), decimal(38,10), date, float, bigint
[false,-0.05,"abcde",-2.0000000001,"1999-12-31",-0.25,1]
[false,-99999999.99,"!",-9999999999999999999999999999.9999999999,"0001-01-01",-3.4028235E38,1]
[false,0.00,"",0.0000000000,"1970-01-01",0.0,1]
[false,null,"ab",100.0000000000,null,100.125,1]
[null,-3.50," a",null,"2020-12-31",null,1]
[null,0.01,null,0.3333333333,"2000-02-29","Infinity",1]
[null,null,null,null,null,null,1]
[true,12.34,"ab",1.5000000000,"2024-02-29",1.5,1]
[true,12.34,"😀",0.0000000001,"1969-12-31",2.5,1]
[true,2.50,"中文",12345678901234567890.1234567890,"2023-01-01",0.1,1]
[true,999.99,"AB",-0.5000000000,"1900-03-01",1.0E-5,1]
[true,99999999.99,"zzzzz",9999999999999999999999999999.9999999999,"9999-12-31",3.4028235E38,1]

-- An expression as the key, used inside another.
SELECT year(hiredate) + 1, count(*) * 2, max(sal) - min(sal) FROM emp GROUP BY year(hiredate)
----
int, bigint, decimal(8,2)
[2016,2,0.00]
[2017,4,899.50]
[2018,2,0.00]
[2019,4,0.00]
[2020,4,250.25]
[2021,2,0.00]
[2022,4,150.10]
[2023,2,0.00]

-- CASE as the key.
SELECT CASE WHEN score >= 60 THEN 'pass' WHEN score < 60 THEN 'fail' END, count(*) FROM score
GROUP BY CASE WHEN score >= 60 THEN 'pass' WHEN score < 60 THEN 'fail' END
----
string, bigint
["fail",5]
["pass",12]
[null,1]

-- A key that is not selected, and one that is there twice.
SELECT count(*), sex FROM student GROUP BY sex, class, sex
----
bigint, string
[1,"女"]
[1,"女"]
[1,"男"]
[1,"男"]
[2,"女"]
[2,"男"]

-- No aggregate.
SELECT job, deptno FROM emp GROUP BY deptno, job
----
string, int
["analyst",20]
["chief",10]
["clerk",10]
["clerk",20]
["clerk",null]
["manager",10]
["manager",20]
["manager",30]
["seller",30]

-- A member of a struct and of an array as keys.
SELECT st.name, ints[0], count(*) FROM awkward GROUP BY st.name, ints[0]
----
string, int, bigint
[" ",-2147483648,1]
["",null,1]
["Ann",1,2]
["Bo",3,1]
["a\"b",null,1]
["zzz",2147483647,1]
["é",null,1]
["李",null,1]
[null,-1,1]
[null,7,1]
[null,null,1]

-- A number is a constant and not a position.
SELECT count(*) FROM student GROUP BY 1
----
bigint
[8]

-- HAVING with an alias.
SELECT sid, avg(score) AS mean FROM score GROUP BY sid HAVING mean >= 75
----
int, double
[1,83.33333333333333]
[3,83.66666666666667]
[5,82.5]
[7,88.0]

-- HAVING with a key and an aggregate that is not selected.
SELECT deptno FROM emp GROUP BY deptno HAVING count(*) > 3 AND deptno > 10
----
int
[20]
[30]

-- In HAVING, an aggregate reads the column and not the alias of the same name.
SELECT sid, sum(score) AS score FROM score GROUP BY sid HAVING max(score) > 90
----
int, bigint
[1,250]
[3,251]
[5,165]

-- HAVING without GROUP BY.
SELECT count(*) FROM emp HAVING count(*) > 100
----
bigint

-- ORDER BY an aggregate.
SELECT job, count(*) FROM emp GROUP BY job ORDER BY count(*) DESC, job
----
string, bigint
["clerk",3]
["manager",3]
["seller",3]
["analyst",2]
["chief",1]

-- ORDER BY an aggregate that is not selected.
SELECT job FROM emp GROUP BY job ORDER BY sum(sal) DESC, job
----
string
["manager"]
["chief"]
["analyst"]
["seller"]
["clerk"]

-- No rows make no groups.
SELECT sex, count(*) FROM student WHERE sid > 100 GROUP BY sex
----
string, bigint

-- WITH ROLLUP, where a NULL key stands beside the subtotal's.
SELECT class, sex, count(*), min(sid) FROM student GROUP BY class, sex WITH ROLLUP
----
string, string, bigint, int
["A","女",1,1]
["A","男",2,2]
["A",null,3,1]
["B","女",1,3]
["B","男",1,4]
["B",null,2,3]
["C","女",2,6]
["C",null,2,6]
[null,"男",1,7]
[null,null,1,7]
[null,null,8,1]

-- CUBE, with grouping and grouping__id.
SELECT sex, class, grouping(sex), grouping(class), grouping__id, count(*) FROM student GROUP BY CUBE(sex, class)
----
string, string, bigint, bigint, bigint, bigint
["女","A",0,0,0,1]
["女","B",0,0,0,1]
["女","C",0,0,0,2]
["女",null,0,1,1,4]
["男","A",0,0,0,2]
["男","B",0,0,0,1]
["男",null,0,0,0,1]
["男",null,0,1,1,4]
[null,"A",1,0,2,3]
[null,"B",1,0,2,2]
[null,"C",1,0,2,2]
[null,null,1,0,2,1]
[null,null,1,1,3,8]

-- GROUPING SETS, with a DISTINCT aggregate.
SELECT product, paid, count(DISTINCT customer), sum(amount) FROM orders
GROUP BY product, paid GROUPING SETS ((product), paid, ())
----
string, boolean, bigint, decimal(20,2)
["cup",null,2,278.42]
["pot",null,3,283.35]
["tea",null,1,51.19]
[null,false,2,153.81]
[null,null,1,82.11]
[null,null,4,612.96]
[null,true,4,377.04]

-- ROLLUP of an expression.
SELECT deptno, year(hiredate), sum(sal) FROM emp WHERE deptno < 30 GROUP BY ROLLUP(deptno, year(hiredate))
----
int, int, decimal(17,2)
[10,2015,9000.00]
[10,2016,5200.50]
[10,2021,1900.00]
[10,null,16100.50]
[20,2016,6100.00]
[20,2018,8600.00]
[20,2021,2050.10]
[20,null,16750.10]
[null,null,32850.60]

-- HAVING on a key sees the subtotals.
SELECT product, sum(quantity) FROM orders GROUP BY product WITH ROLLUP HAVING product IS NULL OR product = 'tea'
----
string, bigint
["tea",5]
[null,45]

-- ROLLUP of no rows.
SELECT sex, count(*), sum(sid) FROM student WHERE sid > 100 GROUP BY sex WITH ROLLUP
----
string, bigint, bigint
[null,0,null]

-- Groups of groups.
SELECT n, count(*) FROM (SELECT sid, count(*) AS n FROM score GROUP BY sid) t GROUP BY n
----
bigint, bigint
[1,2]
[2,2]
[3,4]

-- A key with a qualifier and without.
SELECT e.deptno, job, count(*) FROM emp e WHERE sal > 5000 GROUP BY deptno, e.job
----
int, string, bigint
[10,"chief",1]
[10,"manager",1]
[20,"manager",1]
[30,"manager",1]
