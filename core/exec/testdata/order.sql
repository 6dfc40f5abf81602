-- NULL is least, so it comes first going up.
SELECT id, i FROM awkward ORDER BY i, id
----
int, int
[3,null]
[8,null]
[12,null]
[11,-2147483648]
[2,-200]
[4,0]
[7,3]
[9,15]
[1,100]
[6,100]
[5,70000]
[10,2147483647]

-- NULL comes last going down, and NaN is above every number.
SELECT id, d FROM awkward ORDER BY d DESC, id
----
int, double
[12,"NaN"]
[10,1.7976931348623157E308]
[6,1234567.891]
[1,2.25]
[5,0.1]
[9,1.5E-7]
[4,0.0]
[7,-2.5]
[2,-7.5]
[11,-1.7976931348623157E308]
[3,null]
[8,null]

-- NULLS LAST and NULLS FIRST turn that round.
SELECT id, bo, ti FROM awkward ORDER BY bo NULLS LAST, ti DESC NULLS FIRST, id
----
int, boolean, tinyint
[8,false,100]
[4,false,0]
[2,false,-2]
[11,false,-128]
[10,true,127]
[5,true,7]
[6,true,7]
[9,true,5]
[1,true,1]
[3,null,null]
[12,null,null]
[7,null,-1]

-- Text sorts by its UTF-8 bytes.
SELECT c, s FROM awkward ORDER BY c, s
----
char(5), string
[null,null]
[null,"NULL"]
["",""]
[" a","  padded  "]
["!"," "]
["AB","ｚ"]
["ab","a,b;c\t\"d\"\n\\e'%_"]
["ab","hello"]
["abcde","Hello World"]
["zzzzz","zzz"]
["中文","数据仓库"]
["😀","a😀b"]

-- Decimals too wide for 64 bits.
SELECT id, wide FROM awkward ORDER BY wide DESC, id
----
int, decimal(38,10)
[10,9999999999999999999999999999.9999999999]
[5,12345678901234567890.1234567890]
[8,100.0000000000]
[1,1.5000000000]
[12,0.3333333333]
[6,0.0000000001]
[4,0.0000000000]
[9,-0.5000000000]
[2,-2.0000000001]
[11,-9999999999999999999999999999.9999999999]
[3,null]
[7,null]

-- Times on both sides of 1970.
SELECT id, ts, dt FROM awkward ORDER BY ts, id
----
int, timestamp, date
[3,null,null]
[8,null,null]
[11,"0001-01-01 00:00:00","0001-01-01"]
[6,"1969-12-31 23:59:59.5","1969-12-31"]
[4,"1970-01-01 00:00:00","1970-01-01"]
[2,"1999-12-31 23:59:59.999","1999-12-31"]
[12,"2000-02-29 12:00:00.123456","2000-02-29"]
[7,"2021-01-03 08:05:09","2020-12-31"]
[5,"2023-01-01 00:00:00.000001","2023-01-01"]
[1,"2024-02-29 13:45:30","2024-02-29"]
[9,"2038-01-19 03:14:08","1900-03-01"]
[10,"9999-12-31 23:59:59.999999","9999-12-31"]

-- Arrays sort item by item.
SELECT id, ints FROM awkward WHERE id IN (1, 2, 4, 6, 7, 8) ORDER BY ints, id
----
int, array<int>
[4,[]]
[8,[-1,0]]
[1,[1,2,3]]
[7,[1,2,3]]
[2,[3,1,2,1]]
[6,[7]]

-- An alias wins over a column of the same name.
SELECT -sid AS sid, sname FROM student ORDER BY sid
----
int, string
[-8,"Zoë"]
[-7,"周远"]
[-6,"何雨"]
[-5,"Omar"]
[-4,"林峰"]
[-3,"Amy"]
[-2,"周远"]
[-1,"林晓"]

-- A column that is not selected.
SELECT ename FROM emp ORDER BY hiredate DESC LIMIT 4
----
string
["Moss"]
["Lopez"]
["Kim"]
["Jones"]

-- An expression of an alias and a column that is not selected.
SELECT ename, sal * 12 AS pay FROM emp e ORDER BY pay + nvl(e.comm, 0) * 20 DESC, ename
----
string, decimal(10,2)
["Ito",108000.00]
["Chen",73200.00]
["Diaz",62406.00]
["Baker",62406.00]
["Gupta",33003.00]
["Evans",51600.00]
["Faruk",51600.00]
["Jones",37209.00]
["Holm",30000.00]
["Lopez",24601.20]
["Kim",22800.00]
["Moss",21600.00]

-- A number is a position in the select list.
SELECT job, ename FROM emp ORDER BY 1 DESC, 2
----
string, string
["seller","Gupta"]
["seller","Holm"]
["seller","Jones"]
["manager","Baker"]
["manager","Chen"]
["manager","Diaz"]
["clerk","Kim"]
["clerk","Lopez"]
["clerk","Moss"]
["chief","Ito"]
["analyst","Evans"]
["analyst","Faruk"]

-- An offset.
SELECT sid FROM student ORDER BY sid DESC LIMIT 2, 3
----
int
[6]
[5]
[4]

-- An offset that leaves fewer rows than the limit.
SELECT sid FROM student ORDER BY sid LIMIT 5 OFFSET 6
----
int
[7]
[8]

-- LIMIT 0 keeps the types.
SELECT sid, birth FROM student LIMIT 0
----
int, date

-- A filter does not pass through a LIMIT.
SELECT * FROM (SELECT ename, deptno FROM emp ORDER BY sal DESC, ename LIMIT 4) t WHERE deptno <> 10
----
string, int
["Chen",20]
["Diaz",30]

-- With one reducer, SORT BY orders all rows.
SELECT deptno, ename FROM emp DISTRIBUTE BY deptno SORT BY ename DESC
----
int, string
[null,"Moss"]
[20,"Lopez"]
[10,"Kim"]
[30,"Jones"]
[10,"Ito"]
[30,"Holm"]
[30,"Gupta"]
[20,"Faruk"]
[20,"Evans"]
[30,"Diaz"]
[20,"Chen"]
[10,"Baker"]

-- CLUSTER BY sorts upwards.
SELECT ename, job FROM emp CLUSTER BY ename
----
string, string
["Baker","manager"]
["Chen","manager"]
["Diaz","manager"]
["Evans","analyst"]
["Faruk","analyst"]
["Gupta","seller"]
["Holm","seller"]
["Ito","chief"]
["Jones","seller"]
["Kim","clerk"]
["Lopez","clerk"]
["Moss","clerk"]
