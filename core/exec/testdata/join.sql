-- An inner join drops NULL keys and rows with no match.
SELECT e.ename, d.dname FROM emp e JOIN dept d ON e.deptno = d.deptno
----
string, string
["Baker","Finance"]
["Chen","Research"]
["Diaz","Sales"]
["Evans","Research"]
["Faruk","Research"]
["Gupta","Sales"]
["Holm","Sales"]
["Ito","Finance"]
["Jones","Sales"]
["Kim","Finance"]
["Lopez","Research"]

-- A left join.
SELECT s.sid, sname, cid, score FROM student s LEFT JOIN score c ON s.sid = c.sid
----
int, string, string, int
[1,"林晓","01",82]
[1,"林晓","02",91]
[1,"林晓","03",77]
[2,"周远","01",68]
[2,"周远","02",55]
[2,"周远","03",77]
[3,"Amy","01",82]
[3,"Amy","02",73]
[3,"Amy","03",96]
[4,"林峰","01",47]
[4,"林峰","02",38]
[5,"Omar","01",74]
[5,"Omar","02",91]
[5,"Omar","03",null]
[6,"何雨","01",59]
[6,"何雨","03",64]
[7,"周远","02",88]
[8,"Zoë",null,null]

-- A right join, with every column of both.
SELECT * FROM emp e RIGHT OUTER JOIN dept d ON d.deptno = e.deptno
----
int, string, string, int, date, decimal(7,2), double, int, int, string, string
[101,"Ito","chief",null,"2015-04-01",9000.00,null,10,10,"Finance","Leeds"]
[102,"Baker","manager",101,"2016-09-12",5200.50,null,10,10,"Finance","Leeds"]
[103,"Chen","manager",101,"2016-02-29",6100.00,null,20,20,"Research","成都"]
[104,"Diaz","manager",101,"2017-06-30",5200.50,250.5,30,30,"Sales","Leeds"]
[105,"Evans","analyst",103,"2018-01-15",4300.00,null,20,20,"Research","成都"]
[106,"Faruk","analyst",103,"2018-11-05",4300.00,null,20,20,"Research","成都"]
[107,"Gupta","seller",104,"2019-03-18",2750.25,1200.0,30,30,"Sales","Leeds"]
[108,"Holm","seller",104,"2019-03-19",2500.00,0.0,30,30,"Sales","Leeds"]
[109,"Jones","seller",104,"2020-08-24",3100.75,640.25,30,30,"Sales","Leeds"]
[110,"Kim","clerk",102,"2021-05-10",1900.00,null,10,10,"Finance","Leeds"]
[111,"Lopez","clerk",105,"2021-12-31",2050.10,null,20,20,"Research","成都"]
[null,null,null,null,null,null,null,null,40,"Support",null]

-- In a full join, NULL keys do not match each other.
SELECT a.id, a.i, b.id, b.i FROM awkward a FULL JOIN awkward b ON a.i = b.i
----
int, int, int, int
[1,100,1,100]
[1,100,6,100]
[10,2147483647,10,2147483647]
[11,-2147483648,11,-2147483648]
[12,null,null,null]
[2,-200,2,-200]
[3,null,null,null]
[4,0,4,0]
[5,70000,5,70000]
[6,100,1,100]
[6,100,6,100]
[7,3,7,3]
[8,null,null,null]
[9,15,9,15]
[null,null,12,null]
[null,null,3,null]
[null,null,8,null]

-- With <=> they do.
SELECT a.id, b.id FROM awkward a JOIN awkward b ON a.g <=> b.g AND a.id < b.id
----
int, int
[1,2]
[1,7]
[2,7]
[3,9]
[4,5]

-- A cross join.
SELECT dname, cid FROM dept CROSS JOIN course
----
string, string
["Finance","01"]
["Finance","02"]
["Finance","03"]
["Finance","04"]
["Research","01"]
["Research","02"]
["Research","03"]
["Research","04"]
["Sales","01"]
["Sales","02"]
["Sales","03"]
["Sales","04"]
["Support","01"]
["Support","02"]
["Support","03"]
["Support","04"]

-- Commas, with the conditions in WHERE.
SELECT sname, cname, score FROM student s, score c, course k WHERE s.sid = c.sid AND c.cid = k.cid AND score > 85
----
string, string, int
["Amy","English",96]
["Omar","数学",91]
["周远","数学",88]
["林晓","数学",91]

-- JOIN with no ON, against one row.
-- differs: Hive 3.1 gives a mean of decimals a type that depends on its plan. Ours has four more places, as in Hive 2.3 and Spark.
SELECT ename, sal - mean FROM emp JOIN (SELECT avg(sal) AS mean FROM emp) t WHERE sal > mean
----
string, decimal(38,22)
["Baker",1183.6583333333333333333333]
["Chen",2083.1583333333333333333333]
["Diaz",1183.6583333333333333333333]
["Evans",283.1583333333333333333333]
["Faruk",283.1583333333333333333333]
["Ito",4983.1583333333333333333333]
---- ours
string, decimal(12,6)
["Ito",4983.158333]
["Baker",1183.658333]
["Chen",2083.158333]
["Diaz",1183.658333]
["Evans",283.158333]
["Faruk",283.158333]

-- A semi join keeps a row once.
SELECT * FROM student s LEFT SEMI JOIN score c ON s.sid = c.sid AND c.score > 75
----
int, string, date, string, string
[1,"林晓","2001-03-14","女","A"]
[2,"周远","2000-11-02","男","A"]
[3,"Amy","2001-07-23","女","B"]
[5,"Omar","2000-02-29","男","A"]
[7,"周远","2001-12-31","男",null]

-- A semi join with a condition on both sides.
SELECT a.ename FROM emp a LEFT SEMI JOIN emp b ON a.deptno = b.deptno AND a.sal < b.sal
----
string
["Baker"]
["Evans"]
["Faruk"]
["Gupta"]
["Holm"]
["Jones"]
["Kim"]
["Lopez"]

-- Conditions in a left join's ON drop no left row.
SELECT s.sid, c.cid FROM student s LEFT JOIN score c ON s.sid = c.sid AND c.score > 80 AND s.sex = '女'
----
int, string
[1,"01"]
[1,"02"]
[2,null]
[3,"01"]
[3,"03"]
[4,null]
[5,null]
[6,null]
[7,null]
[8,null]

-- Conditions in WHERE do.
SELECT s.sid, c.cid FROM student s LEFT JOIN score c ON s.sid = c.sid WHERE c.score > 80 AND s.sex = '女'
----
int, string
[1,"01"]
[1,"02"]
[3,"01"]
[3,"03"]

-- Rows with no match.
SELECT s.sname, c.cid FROM student s LEFT JOIN score c ON s.sid = c.sid WHERE c.score IS NULL
----
string, string
["Omar","03"]
["Zoë",null]

-- A full join with a condition on each side.
SELECT e.ename, d.dname FROM emp e FULL JOIN dept d ON e.deptno = d.deptno AND e.sal > 5000 AND d.loc = 'Leeds'
----
string, string
["Baker","Finance"]
["Chen",null]
["Diaz","Sales"]
["Evans",null]
["Faruk",null]
["Gupta",null]
["Holm",null]
["Ito","Finance"]
["Jones",null]
["Kim",null]
["Lopez",null]
["Moss",null]
[null,"Research"]
[null,"Support"]

-- Two keys, with repeats on both sides.
SELECT a.uid, a.day, b.seconds FROM visits a JOIN visits b ON a.uid = b.uid AND a.day = b.day WHERE a.uid = 'u2'
----
string, string, int
["u2","2024-02-28",5]
["u2","2024-02-28",5]
["u2","2024-02-28",5]
["u2","2024-02-28",5]
["u2","2024-03-01",61]
["u2","2024-03-02",30]

-- Expressions as keys.
SELECT a.uid, a.day, b.day FROM visits a JOIN visits b ON a.uid = b.uid AND date_add(a.day, 1) = to_date(b.day)
----
string, string, string
["u1","2024-02-27","2024-02-28"]
["u1","2024-02-28","2024-02-29"]
["u1","2024-02-29","2024-03-01"]
["u2","2024-03-01","2024-03-02"]
["u3","2024-03-02","2024-03-03"]
["u3","2024-03-03","2024-03-04"]

-- A tinyint and a bigint as keys.
SELECT a.id, b.id FROM awkward a JOIN awkward b ON a.ti = b.bi
----
int, int
[4,4]
[5,8]
[6,8]

-- Text and an int meet as doubles.
SELECT k.cid, s.sid FROM course k JOIN student s ON k.cid = s.sid
----
string, int
["01",1]
["02",2]
["03",3]
["04",4]

-- Decimals of different scales, and an int.
SELECT a.id, b.id, x.id FROM awkward a JOIN awkward b ON a.wide = b.i LEFT JOIN awkward x ON a.wide = x.de
----
int, int, int
[4,4,4]
[8,1,null]
[8,6,null]

-- A float and a double as keys.
SELECT a.id, b.id FROM awkward a JOIN awkward b ON a.f = b.d
----
int, int
[4,4]

-- A date and text as keys.
SELECT a.id, v.uid FROM awkward a JOIN visits v ON a.dt = v.day
----
int, string
[1,"u1"]

-- A date and a timestamp as keys.
SELECT a.id, b.id FROM awkward a JOIN awkward b ON a.dt = b.ts
----
int, int
[11,11]
[4,4]

-- A char and a string as keys.
SELECT a.id, b.id FROM awkward a JOIN awkward b ON a.c = lower(b.c) AND b.id < 10
----
int, int
[1,1]
[1,8]
[1,9]
[2,2]
[4,4]
[5,5]
[6,6]
[7,7]
[8,1]
[8,8]
[8,9]

-- A condition with no equality.
SELECT a.ename, b.ename FROM emp a JOIN emp b ON a.sal BETWEEN b.sal + 1 AND b.sal + 300
----
string, string
["Gupta","Holm"]
["Kim","Moss"]
["Lopez","Kim"]
["Lopez","Moss"]

-- A left join with no equality.
SELECT d.deptno, e.ename FROM dept d LEFT JOIN emp e ON e.sal > d.deptno * 250
----
int, string
[10,"Baker"]
[10,"Chen"]
[10,"Diaz"]
[10,"Evans"]
[10,"Faruk"]
[10,"Gupta"]
[10,"Ito"]
[10,"Jones"]
[20,"Baker"]
[20,"Chen"]
[20,"Diaz"]
[20,"Ito"]
[30,"Ito"]
[40,null]

-- A full join with OR.
SELECT k.cid, d.deptno FROM course k FULL JOIN dept d
  ON k.credit * 10 = d.deptno AND k.teacher IS NOT NULL OR k.cname = d.dname
----
string, int
["01",30]
["02",40]
["03",20]
["04",null]
[null,10]

-- USING, and what a star then gives.
SELECT * FROM score JOIN course USING (cid) WHERE sid < 3
----
string, int, int, string, string, tinyint
["01",1,82,"语文","高老师",3]
["01",2,68,"语文","高老师",3]
["02",1,91,"数学","许老师",4]
["02",2,55,"数学","许老师",4]
["03",1,77,"English","高老师",2]
["03",2,77,"English","高老师",2]

-- USING in a full join, with the key from each side.
SELECT s.sid, c.sid, cid FROM student s FULL JOIN score c USING (sid) WHERE s.sid > 6 OR c.sid > 6
----
int, int, string
[7,7,"02"]
[8,null,null]
[null,9,"03"]

-- After USING, the key is still ambiguous without a qualifier.
-- differs: Hive cannot find the column that USING makes.
SELECT deptno, ename FROM emp e RIGHT JOIN dept d USING (deptno) WHERE dname <> 'Sales'
----
refused
-- SemanticException [Error 10011]: Line 1:57 Invalid function 'deptno'
---- ours
int, string
[10,"Ito"]
[10,"Baker"]
[20,"Chen"]
[20,"Evans"]
[20,"Faruk"]
[10,"Kim"]
[20,"Lopez"]
[40,null]

-- A chain of left joins of one table.
SELECT e.ename, m.ename, t.ename FROM emp e LEFT JOIN emp m ON e.mgr = m.empno LEFT JOIN emp t ON m.mgr = t.empno
----
string, string, string
["Baker","Ito",null]
["Chen","Ito",null]
["Diaz","Ito",null]
["Evans","Chen","Ito"]
["Faruk","Chen","Ito"]
["Gupta","Diaz","Ito"]
["Holm","Diaz","Ito"]
["Ito",null,null]
["Jones","Diaz","Ito"]
["Kim","Baker","Ito"]
["Lopez","Evans","Chen"]
["Moss","Baker","Ito"]

-- An inner join after a left join.
SELECT s.sid, k.cname FROM student s LEFT JOIN score c ON s.sid = c.sid JOIN course k ON c.cid = k.cid WHERE s.sid > 5
----
int, string
[6,"English"]
[6,"语文"]
[7,"数学"]

-- A constant from the side with no match is NULL.
SELECT d.deptno, t.one, nvl(t.n, 0) FROM dept d LEFT JOIN (SELECT deptno, 1 AS one, count(*) AS n FROM emp
GROUP BY deptno) t ON d.deptno = t.deptno
----
int, int, bigint
[10,1,3]
[20,1,4]
[30,1,4]
[40,null,0]

-- One side is empty, and the other has nested values.
SELECT * FROM (SELECT id, ints, m, st, wide FROM awkward WHERE id > 100) a RIGHT JOIN (SELECT id, category, views
FROM video) v ON a.id = size(v.category)
----
int, array<int>, map<string,int>, struct<name:string,age:int>, decimal(38,10), string, array<string>, bigint
[null,null,null,null,null,"v1",["Music"],120500]
[null,null,null,null,null,"v2",["Music","Comedy"],3400]
[null,null,null,null,null,"v3",["People","Blogs"],98000]
[null,null,null,null,null,"v4",["Comedy"],5000000000]
[null,null,null,null,null,"v5",["Travel","Blogs","Music"],770]
[null,null,null,null,null,"v6",[],3400]
[null,null,null,null,null,"v7",null,15]
[null,null,null,null,null,"v8",["Sports"],61000]

-- Counting after a left join.
SELECT cname, count(*), count(c.sid), avg(score) FROM course k LEFT JOIN score c ON k.cid = c.cid GROUP BY cname
----
string, bigint, bigint, double
["English",6,6,72.8]
["Physics",1,0,null]
["数学",6,6,72.66666666666667]
["语文",6,6,68.66666666666667]

-- A bigint and text as keys, which Hive lets pass only in a join.
-- differs: It is refused wherever it stands, since digits can be lost.
SELECT a.id, b.id FROM awkward a JOIN awkward b ON a.bi = b.num
----
int, int
[1,6]
[10,10]
[6,6]
[8,8]
---- ours
refused

-- A join in brackets cannot be the right side of another.
SELECT s.sid, k.cname FROM student s LEFT JOIN (score x JOIN course k ON x.cid = k.cid AND k.credit = 4)
  ON s.sid = x.sid
----
refused
-- ParseException line 1:48 cannot recognize input near 'score' 'x' 'JOIN' in subquery source
