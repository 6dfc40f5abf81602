-- The first two of each group.
SELECT * FROM (SELECT cid, sid, row_number() OVER (PARTITION BY cid ORDER BY score DESC, sid) AS n FROM score) t
WHERE n <= 2
----
string, int, int
["01",1,1]
["01",3,2]
["02",1,1]
["02",5,2]
["03",1,2]
["03",3,1]

-- rank keeps ties at the edge.
SELECT cid, sid, n FROM (SELECT *, rank() OVER (PARTITION BY cid ORDER BY score DESC) AS n FROM score) t WHERE n < 3
----
string, int, int
["01",1,1]
["01",3,1]
["02",1,1]
["02",5,1]
["03",1,2]
["03",2,2]
["03",3,1]

-- dense_rank, at one place.
SELECT ename FROM (SELECT ename, dense_rank() OVER (ORDER BY sal DESC) AS n FROM emp) t WHERE n = 4
----
string
["Evans"]
["Faruk"]

-- Going up, NULL is first, and a NULL key is a group.
SELECT customer, id FROM (SELECT *, row_number() OVER (PARTITION BY customer ORDER BY amount, id) AS n
FROM orders) t WHERE n = 1
----
string, bigint
["ann",5000000005]
["bo",5000000008]
["cy",5000000002]
["丁丁",5000000016]
[null,5000000010]

-- Another condition applies after the ranking.
SELECT ename, n FROM (SELECT *, rank() OVER (PARTITION BY deptno ORDER BY sal DESC) AS n FROM emp) t
WHERE 2 >= n AND job <> 'manager'
----
string, int
["Evans",2]
["Faruk",2]
["Ito",1]
["Jones",2]
["Moss",1]

-- A band of places.
SELECT id, n FROM (SELECT id, row_number() OVER (ORDER BY views DESC, id DESC) AS n FROM video) t
WHERE n BETWEEN 3 AND 6
----
string, int
["v2",6]
["v3",3]
["v6",5]
["v8",4]

-- Another window still sees every row.
SELECT * FROM (SELECT ename, rank() OVER (PARTITION BY deptno ORDER BY sal DESC) AS n,
  count(*) OVER (PARTITION BY deptno) AS staff FROM emp) t WHERE n <= 1
----
string, int, bigint
["Chen",1,4]
["Diaz",1,4]
["Ito",1,3]
["Moss",1,1]

-- A limit under OR is no limit.
SELECT ename FROM (SELECT *, row_number() OVER (ORDER BY empno) AS n FROM emp) t WHERE n <= 2 OR job = 'clerk'
----
string
["Baker"]
["Ito"]
["Kim"]
["Lopez"]
["Moss"]

-- The top groups.
SELECT uploader, sum(views) AS total FROM video GROUP BY uploader ORDER BY total DESC LIMIT 2
----
string, bigint
["mei",5000098000]
["kai",184900]

-- The top of each exploded category, in order.
SELECT c, id, n FROM (SELECT c, id, rank() OVER (PARTITION BY c ORDER BY views DESC) AS n FROM video
LATERAL VIEW explode(category) x AS c) t WHERE n <= 2 ORDER BY c, n, id
----
string, string, int
["Blogs","v3",1]
["Blogs","v5",2]
["Comedy","v4",1]
["Comedy","v2",2]
["Music","v1",1]
["Music","v2",2]
["People","v3",1]
["Sports","v8",1]
["Travel","v5",1]

-- Ranks among the top rows.
SELECT id, rank() OVER (ORDER BY rate DESC) FROM (SELECT id, rate FROM video ORDER BY rate DESC, id LIMIT 4) t
----
string, int
["v1",2]
["v3",3]
["v4",1]
["v8",3]
