-- Subqueries in FROM, one inside another.
SELECT t.*, n + 1 FROM (SELECT name, n * 2 AS n FROM (SELECT sname AS name, sid AS n FROM student) u WHERE n > 5) t
----
string, int, int
["Zoë",16,17]
["何雨",12,13]
["周远",14,15]

-- An item with no alias is named by its position.
SELECT `_c1`, sex FROM (SELECT sex, count(*) FROM student GROUP BY sex) t
----
bigint, string
[4,"女"]
[4,"男"]

-- IN keeps a row once.
SELECT sname FROM student WHERE sid IN (SELECT sid FROM score WHERE score > 80)
----
string
["Amy"]
["Omar"]
["周远"]
["林晓"]

-- NOT IN drops a NULL on its left.
SELECT ename FROM emp WHERE deptno NOT IN (SELECT deptno FROM dept WHERE loc = 'Leeds')
----
string
["Chen"]
["Evans"]
["Faruk"]
["Lopez"]

-- NOT IN keeps nothing if the subquery has a NULL.
SELECT dname FROM dept WHERE deptno NOT IN (SELECT deptno FROM emp)
----
string

-- NOT IN of no rows keeps everything, even NULL.
SELECT sid FROM student WHERE class NOT IN (SELECT cid FROM course WHERE credit > 10)
----
int
[1]
[2]
[3]
[4]
[5]
[6]
[7]
[8]

-- IN under OR.
SELECT sid FROM student WHERE class = 'C' OR sid IN (SELECT sid FROM score WHERE score < 50)
----
int
[4]
[6]
[8]

-- IN as a value is true, false or NULL.
SELECT deptno, deptno IN (SELECT deptno FROM emp), deptno IN (SELECT deptno FROM emp WHERE sal > 6000) FROM dept
----
int, boolean, boolean
[10,true,true]
[20,true,true]
[30,true,false]
[40,null,false]

-- IN between text and an int.
SELECT cid FROM course WHERE cid IN (SELECT sid FROM student WHERE sex = '男')
----
string
["02"]
["04"]

-- A correlated IN.
SELECT ename FROM emp e WHERE e.mgr IN (SELECT m.empno FROM emp m WHERE m.deptno = e.deptno)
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

-- A correlated NOT IN, where only one group has a NULL.
SELECT sid FROM student s WHERE 91 NOT IN (SELECT score FROM score c WHERE c.sid = s.sid AND c.cid <> '02')
----
int
[1]
[2]
[3]
[4]
[6]
[7]
[8]

-- A correlated EXISTS.
SELECT dname FROM dept d WHERE EXISTS (SELECT * FROM emp e WHERE e.deptno = d.deptno AND sal < 2100)
----
string
["Finance"]
["Research"]

-- NOT EXISTS keeps a NULL key.
SELECT ename FROM emp e WHERE NOT EXISTS (SELECT 1 FROM dept d WHERE d.deptno = e.deptno AND loc = 'Leeds')
----
string
["Chen"]
["Evans"]
["Faruk"]
["Lopez"]
["Moss"]

-- NOT EXISTS with an inequality.
SELECT sid, cid FROM score a WHERE NOT EXISTS (SELECT 1 FROM score b WHERE b.cid = a.cid AND b.score > a.score)
----
int, string
[1,"01"]
[1,"02"]
[3,"01"]
[3,"03"]
[5,"02"]
[5,"03"]

-- EXISTS and NOT EXISTS that are not correlated.
SELECT cid FROM course WHERE EXISTS (SELECT 1 FROM dept) AND NOT EXISTS (SELECT 1 FROM emp WHERE sal < 0)
----
string
["01"]
["02"]
["03"]
["04"]

-- A scalar subquery in WHERE.
SELECT ename FROM emp WHERE sal > (SELECT avg(sal) FROM emp)
----
string
["Baker"]
["Chen"]
["Diaz"]
["Evans"]
["Faruk"]
["Ito"]

-- A scalar subquery in the select list, and one with no rows.
SELECT deptno, (SELECT max(sal) FROM emp), (SELECT ename FROM emp WHERE empno = 1) FROM dept
----
int, decimal(7,2), string
[10,9000.00,null]
[20,9000.00,null]
[30,9000.00,null]
[40,9000.00,null]

-- A correlated scalar subquery.
SELECT ename FROM emp e WHERE sal = (SELECT max(sal) FROM emp m WHERE m.deptno = e.deptno)
----
string
["Chen"]
["Diaz"]
["Ito"]

-- A correlated count is 0 where nothing matches.
SELECT dname, (SELECT count(*) FROM emp e WHERE e.deptno = d.deptno) FROM dept d
----
string, bigint
["Finance",3]
["Research",4]
["Sales",4]
["Support",0]

-- A subquery in HAVING.
SELECT cid, avg(score) FROM score GROUP BY cid HAVING avg(score) > (SELECT avg(score) FROM score)
----
string, double
["02",72.66666666666667]
["03",72.8]

-- A subquery inside a subquery, with groups.
SELECT sname FROM student WHERE sid IN (SELECT sid FROM score WHERE cid IN (SELECT cid FROM course
WHERE teacher = '高老师') GROUP BY sid HAVING count(*) = 2)
----
string
["Amy"]
["Omar"]
["何雨"]
["周远"]
["林晓"]

-- A scalar subquery with several rows.
SELECT dname FROM dept WHERE deptno = (SELECT deptno FROM emp)
----
refused
-- Execution Error, return code 2 from org.apache.hadoop.hive.ql.exec.mr.MapRedTask
