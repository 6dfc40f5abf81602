-- A name that reads an earlier one.
WITH a AS (SELECT sid, sum(score) AS total FROM score GROUP BY sid), b AS (SELECT * FROM a
WHERE total > 200) SELECT * FROM b
----
int, bigint
[1,250]
[3,251]

-- A name that is read twice.
WITH t AS (SELECT * FROM score WHERE sid < 4) SELECT a.sid, a.score - b.score FROM t a JOIN t b ON a.sid = b.sid
WHERE a.cid = '01' AND b.cid = '02'
----
int, int
[1,-9]
[2,13]
[3,9]

-- A name that hides a table, and one that is never read.
WITH dept AS (SELECT cid FROM course), spare AS (SELECT 1 AS one) SELECT * FROM dept
----
string
["01"]
["02"]
["03"]
["04"]

-- A name in a subquery and on both sides of a union.
WITH t AS (SELECT 1 AS n) SELECT n FROM t UNION ALL SELECT sid + 10 FROM student WHERE sid IN (SELECT n FROM t)
----
int
[11]
[1]

-- WITH inside a subquery.
SELECT * FROM (WITH t AS (SELECT dname FROM dept) SELECT upper(dname) AS u FROM t) x
----
string
["FINANCE"]
["RESEARCH"]
["SALES"]
["SUPPORT"]

-- FROM may come first.
WITH t AS (SELECT * FROM dept) FROM t SELECT dname WHERE loc = 'Leeds'
----
string
["Finance"]
["Sales"]
