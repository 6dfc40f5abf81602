-- explode drops a row with an empty or a NULL array.
SELECT id, c FROM video LATERAL VIEW explode(category) t AS c
----
string, string
["v1","Music"]
["v2","Comedy"]
["v2","Music"]
["v3","Blogs"]
["v3","People"]
["v4","Comedy"]
["v5","Blogs"]
["v5","Music"]
["v5","Travel"]
["v8","Sports"]

-- OUTER keeps it. NULL items stay either way.
SELECT id, t.w FROM awkward LATERAL VIEW OUTER explode(strs) t AS w
----
int, string
[1,"a"]
[1,"b"]
[10,"zzz"]
[11," "]
[12,null]
[12,null]
[2,"a"]
[2,"b"]
[2,"b"]
[3,null]
[4,null]
[5,""]
[5,"中"]
[5,null]
[6,"ｚ"]
[6,"😀"]
[7," x "]
[7,"y,z"]
[8,"A"]
[8,"a"]
[9,"null"]

-- A map gives two columns, and a star has the view's columns last.
SELECT * FROM (SELECT id, m FROM awkward) a LATERAL VIEW explode(m) t AS k, v
----
int, map<string,int>, string, int
[1,{"a":1,"b":2},"a",1]
[1,{"a":1,"b":2},"b",2]
[10,{"max":2147483647},"max",2147483647]
[11,{"":-2147483648},"",-2147483648]
[12,{"a":null},"a",null]
[2,{"b":-1},"b",-1]
[5,{"键":5,"n":null},"n",null]
[5,{"键":5,"n":null},"键",5]
[6,{"😀":0},"😀",0]
[7,{"a":1,"b":2},"a",1]
[7,{"a":1,"b":2},"b",2]
[8,{"z":26,"a":3},"a",3]
[8,{"z":26,"a":3},"z",26]

-- posexplode counts from 0.
SELECT id, p, n FROM awkward LATERAL VIEW OUTER posexplode(ints) t AS p, n WHERE id < 6
----
int, int, int
[1,0,1]
[1,1,2]
[1,2,3]
[2,0,3]
[2,1,1]
[2,2,2]
[2,3,1]
[3,null,null]
[4,null,null]
[5,0,null]
[5,1,5]

-- Without AS, the columns have the function's own names.
SELECT col, pos, val, key, value FROM awkward LATERAL VIEW explode(ints) a LATERAL VIEW posexplode(strs) b
LATERAL VIEW explode(m) c WHERE id = 1
----
int, int, string, string, int
[1,0,"a","a",1]
[1,0,"a","b",2]
[1,1,"b","a",1]
[1,1,"b","b",2]
[2,0,"a","a",1]
[2,0,"a","b",2]
[2,1,"b","a",1]
[2,1,"b","b",2]
[3,0,"a","a",1]
[3,0,"a","b",2]
[3,1,"b","a",1]
[3,1,"b","b",2]

-- Two views multiply.
SELECT id, c, r FROM video LATERAL VIEW explode(category) a AS c LATERAL VIEW explode(related) b AS r WHERE r <> 'v1'
----
string, string, string
["v1","Music","v2"]
["v1","Music","v3"]
["v3","Blogs","v4"]
["v3","Blogs","v9"]
["v3","People","v4"]
["v3","People","v9"]
["v5","Blogs","v3"]
["v5","Blogs","v3"]
["v5","Music","v3"]
["v5","Music","v3"]
["v5","Travel","v3"]
["v5","Travel","v3"]
["v8","Sports","v2"]
["v8","Sports","v4"]

-- A view reads the one before it.
SELECT deptno, w FROM dept LATERAL VIEW explode(array(array(dname), array(loc, 'x'))) a AS l
LATERAL VIEW explode(l) b AS w
----
int, string
[10,"Finance"]
[10,"Leeds"]
[10,"x"]
[20,"Research"]
[20,"x"]
[20,"成都"]
[30,"Leeds"]
[30,"Sales"]
[30,"x"]
[40,"Support"]
[40,"x"]
[40,null]

-- Counting words.
SELECT w, count(*) AS n FROM visits LATERAL VIEW explode(split(url, '/')) t AS w GROUP BY w ORDER BY n DESC, w LIMIT 4
----
string, bigint
["",10]
["http:",9]
["shop.example",9]
["home",4]

-- A view in a subquery that is joined.
SELECT t.id, v.uploader FROM (SELECT id, r FROM video LATERAL VIEW explode(related) x AS r) t JOIN video v ON t.r = v.id
----
string, string
["v1","kai"]
["v1","mei"]
["v2","kai"]
["v3","kai"]
["v3","mei"]
["v5","mei"]
["v5","mei"]
["v7","小路"]
["v8","kai"]
["v8","mei"]

-- A view cannot be joined directly.
SELECT a.id, b.uploader FROM video a LATERAL VIEW explode(a.related) x AS r JOIN video b ON x.r = b.id
----
refused
-- SemanticException [Error 10085]: Line 1:50 JOIN with a LATERAL VIEW is not supported 'id'

-- explode alone in the select list.
SELECT explode(category) AS c FROM video WHERE views > 5000
----
string
["Blogs"]
["Comedy"]
["Music"]
["People"]
["Sports"]

-- Alone with two names, and no FROM.
SELECT explode(map('a', 1.5, 'b', NULL)) AS (k, v)
----
string, decimal(2,1)
["a",1.5]
["b",null]

-- Alone, in order and limited.
SELECT posexplode(related) AS (p, r) FROM video ORDER BY r DESC, p LIMIT 3
----
int, string
[2,"v9"]
[0,"v5"]
[0,"v4"]

-- inline makes columns of a struct's fields.
SELECT id, t.* FROM awkward LATERAL VIEW inline(array(st, named_struct('name', g, 'age', id))) t WHERE id IN (1, 2, 6)
----
int, string, int
[1,"Ann",30]
[1,"a",1]
[2,"Bo",null]
[2,"a",2]
[6,"中",6]
[6,null,null]

-- inline alone.
SELECT inline(array(struct(1, 'a', DATE '2024-01-01'), struct(2, 'b', DATE '2024-01-02')))
----
int, string, date
[1,"a","2024-01-01"]
[2,"b","2024-01-02"]

-- stack fills a short last row with NULL.
SELECT stack(2, 'a', 1, 'b')
----
string, int
["a",1]
["b",null]

-- stack turns columns into rows.
SELECT empno, k, v FROM emp LATERAL VIEW stack(2, 'year', year(hiredate), 'boss', mgr + 0) t AS k, v
WHERE empno < 104
----
int, string, int
[101,"boss",null]
[101,"year",2015]
[102,"boss",101]
[102,"year",2016]
[103,"boss",101]
[103,"year",2016]

-- json_tuple gives text, and a row of NULL for what is not JSON.
SELECT day, os, v, geo, tags FROM visits LATERAL VIEW json_tuple(info, 'os', 'v', 'geo', 'tags') t AS os, v, geo, tags
----
string, string, string, string, string
["2024-02-27","ios","3",null,null]
["2024-02-28","android",null,null,"[\"a\",\"b\"]"]
["2024-02-28","android",null,null,"[\"a\",\"b\"]"]
["2024-02-28","ios","3","{\"city\":\"西安\"}",null]
["2024-02-29","web",null,null,null]
["2024-03-01",null,"1.5",null,null]
["2024-03-01",null,null,null,null]
["2024-03-02",null,null,null,null]
["2024-03-02",null,null,null,null]
["2024-03-03","web","true",null,null]
["2024-03-04",null,"4",null,null]
["2024-03-05",null,null,null,null]

-- parse_url_tuple, with every part.
SELECT parse_url_tuple(url, 'PROTOCOL', 'HOST', 'PATH', 'QUERY', 'REF', 'FILE', 'AUTHORITY', 'USERINFO', 'QUERY:id',
  'host') FROM visits
----
string, string, string, string, string, string, string, string, string, string
["http","shop.example","",null,null,"","shop.example",null,null,null]
["http","shop.example","/cart",null,"top","/cart","shop.example",null,null,null]
["http","shop.example","/home",null,null,"/home","shop.example",null,null,null]
["http","shop.example","/home",null,null,"/home","shop.example",null,null,null]
["http","shop.example","/home",null,null,"/home","shop.example",null,null,null]
["http","shop.example","/home",null,null,"/home","shop.example",null,null,null]
["http","shop.example","/item","id=7&ref=ad",null,"/item?id=7&ref=ad","shop.example",null,"7",null]
["http","shop.example","/item","id=9",null,"/item?id=9","shop.example",null,"9",null]
["http","shop.example","/item","ref=mail&id=",null,"/item?ref=mail&id=","shop.example",null,"",null]
["https","pay.example","/done","id=7",null,"/done?id=7","pay.example:8443",null,"7",null]
[null,null,null,null,null,null,null,null,null,null]
[null,null,null,null,null,null,null,null,null,null]
