-- An unknown table.
SELECT * FROM nobody
----
refused
-- SemanticException [Error 10001]: Line 1:14 Table not found 'nobody'

-- An unknown column.
SELECT age FROM student
----
refused
-- SemanticException [Error 10004]: Line 1:7 Invalid table alias or column reference 'age': (possible column names are:

-- An unknown qualifier.
SELECT x.sid FROM student s
----
refused
-- SemanticException [Error 10004]: Line 1:7 Invalid table alias or column reference 'x': (possible column names are: si

-- An alias hides its table's name.
SELECT student.sid FROM student s
----
refused
-- SemanticException [Error 10004]: Line 1:7 Invalid table alias or column reference 'student': (possible column names a

-- An unknown qualifier of a star.
SELECT x.* FROM student s
----
refused
-- SemanticException [Error 10009]: Line 1:7 Invalid table alias 'x'

-- An unknown field.
SELECT st.height FROM awkward
----
refused
-- RuntimeException cannot find field height(lowercase form: height) in [name, age]

-- An unknown function.
SELECT nothing(sid) FROM student
----
refused
-- SemanticException [Error 10011]: Invalid function nothing

-- An ambiguous column.
SELECT sid FROM student s JOIN score c ON s.sid = c.sid
----
refused
-- SemanticException Column sid Found in more than One Tables/Subqueries

-- One alias for two tables.
SELECT 1 FROM student t JOIN course t
----
refused
-- SemanticException [Error 10008]: Line 1:36 Ambiguous table alias 't'

-- A subquery with two columns of one name.
-- differs: Hive drops one of the columns in silence.
SELECT * FROM (SELECT s.sid, c.sid FROM student s JOIN score c ON s.sid = c.sid) t
----
int
[1]
[1]
[1]
[2]
[2]
[2]
[3]
[3]
[3]
[4]
[4]
[5]
[5]
[5]
[6]
[6]
[7]
---- ours
refused

-- A subquery with no alias.
SELECT * FROM (SELECT sid FROM student)
----
refused
-- ParseException line 1:39 cannot recognize input near '<EOF>' '<EOF>' '<EOF>' in subquery source

-- An alias in WHERE.
SELECT sid + 1 AS n FROM student WHERE n > 2
----
refused
-- SemanticException [Error 10004]: Line 1:39 Invalid table alias or column reference 'n': (possible column names are: s

-- An alias in GROUP BY.
SELECT year(birth) AS y, count(*) FROM student GROUP BY y
----
refused
-- SemanticException [Error 10004]: Line 1:56 Invalid table alias or column reference 'y': (possible column names are: s

-- An alias in the same select list.
SELECT sid + 1 AS n, n + 1 FROM student
----
refused
-- SemanticException [Error 10004]: Line 1:21 Invalid table alias or column reference 'n': (possible column names are: s

-- A column that is not in GROUP BY.
SELECT sex, sname, count(*) FROM student GROUP BY sex
----
refused
-- SemanticException [Error 10025]: Line 1:12 Expression not in GROUP BY key 'sname'

-- A column beside an aggregate, with no GROUP BY.
SELECT sname, max(sid) FROM student
----
refused
-- SemanticException [Error 10025]: Line 1:7 Expression not in GROUP BY key 'sname'

-- A position in GROUP BY.
SELECT sex, count(*) FROM student GROUP BY 1
----
refused
-- SemanticException [Error 10025]: Line 1:7 Expression not in GROUP BY key 'sex'

-- HAVING with a column that is not in GROUP BY.
SELECT sex FROM student GROUP BY sex HAVING sid > 1
----
refused
-- SemanticException [Error 10025]: Line 1:44 Expression not in GROUP BY key '1'

-- ORDER BY a column that is not in GROUP BY.
SELECT sex FROM student GROUP BY sex ORDER BY sid
----
refused
-- SemanticException [Error 10004]: Line 1:46 Invalid table alias or column reference 'sid': (possible column names are:

-- ORDER BY a column that DISTINCT has dropped.
SELECT DISTINCT sex FROM student ORDER BY sid
----
refused
-- SemanticException [Error 10004]: Line 1:42 Invalid table alias or column reference 'sid': (possible column names are:

-- A position past the select list.
-- differs: Hive takes it for a constant, and sorts nothing.
SELECT sid FROM student WHERE sid = 1 ORDER BY 2
----
int
[1]
---- ours
refused

-- DISTINCT with GROUP BY.
SELECT DISTINCT sex, count(*) FROM student GROUP BY sex
----
refused
-- SemanticException 1:52 SELECT DISTINCT and GROUP BY can not be in the same query. Error encountered near token 'sex'

-- An aggregate in WHERE.
SELECT sid FROM score WHERE score > avg(score)
----
refused
-- SemanticException [Error 10128]: Line 1:36 Not yet supported place for UDAF 'avg'

-- An aggregate of an aggregate.
SELECT max(count(*)) FROM score GROUP BY sid
----
refused
-- SemanticException [Error 10128]: Line 1:11 Not yet supported place for UDAF 'count'

-- A sum of booleans.
SELECT sum(paid) FROM orders
----
refused
-- UDFArgumentTypeException Only numeric or string type arguments are accepted but boolean is passed.

-- A mean of dates.
SELECT avg(birth) FROM student
----
refused
-- UDFArgumentTypeException Only numeric or string type arguments are accepted but date is passed.

-- An exact percentile of doubles.
SELECT percentile(rate, 0.5) FROM video
----
refused
-- NoMatchingMethodException No matching method for class org.apache.hadoop.hive.ql.udf.UDAFPercentile with (double, dec

-- The greatest map.
SELECT max(m) FROM awkward
----
refused
-- UDFArgumentTypeException Cannot support comparison of map<> type or complex type containing map<>.

-- A window in WHERE.
SELECT sid FROM student WHERE rank() OVER (ORDER BY sid) = 1
----
refused
-- SemanticException [Error 10002]: Line 1:52 Invalid column reference 'sid': (possible column names are: sid, sname, bi

-- A rank with no OVER.
SELECT rank() FROM student
----
refused
-- SemanticException [Error 10247]: Missing over clause for function : rank

-- An unknown window.
SELECT sum(sid) OVER w FROM student
----
refused
-- SemanticException Window Spec=[Name='w'] refers to an unknown source

-- A window over a column that is not in GROUP BY.
SELECT sex, rank() OVER (ORDER BY sid) FROM student GROUP BY sex
----
refused
-- SemanticException Failed to breakup Windowing invocations into Groups. At least 1 group must only depend on input col

-- A RANGE with an offset and two keys.
SELECT sum(sid) OVER (ORDER BY sid, sex RANGE 1 PRECEDING) FROM student
----
refused
-- SemanticException Range value based Window Frame can have only 1 Sort Key

-- Sides of a union with different widths.
SELECT sid, sname FROM student UNION ALL SELECT sid FROM score
----
refused
-- SemanticException Schema of both sides of union should match.

-- Sides of a union with no common type.
SELECT category FROM video UNION ALL SELECT sid FROM score
----
refused
-- SemanticException 1:53 Schema of both sides of union should match: Column category is of type array<string> on first

-- The right side of a semi join.
SELECT c.score FROM student s LEFT SEMI JOIN score c ON s.sid = c.sid
----
refused
-- SemanticException [Error 10004]: Line 1:7 Invalid table alias or column reference 'c': (possible column names are: si

-- USING a column that one side lacks.
SELECT * FROM student JOIN course USING (sid)
----
refused
-- SemanticException [Error 10011]: Line 1:41 Invalid function 'sid'

-- ON reads a table that is joined later.
SELECT 1 FROM student s JOIN score c ON c.cid = k.cid JOIN course k ON s.sid = c.sid
----
refused
-- SemanticException [Error 10009]: Line 1:48 Invalid table alias 'k'

-- A bigint compared with text.
SELECT 1 FROM orders WHERE id = customer
----
refused
-- SemanticException [Error 10014]: Line 1:27 Wrong arguments 'customer': Unsafe compares between different types are di

-- IN of two columns.
SELECT sid FROM student WHERE sid IN (SELECT sid, cid FROM score)
----
refused
-- SemanticException Line 1:59 Invalid SubQuery expression 'cid' in definition of SubQuery sq_1 [ sid IN (SELECT sid, ci

-- A subquery in FROM cannot read its neighbour.
SELECT 1 FROM student s JOIN (SELECT * FROM score c WHERE c.sid = s.sid) t
----
refused
-- SemanticException [Error 10004]: Line 1:66 Invalid table alias or column reference 's': (possible column names are: s

-- A name of WITH that reads itself.
WITH t AS (SELECT * FROM t) SELECT * FROM t
----
refused
-- SemanticException Recursive cte t detected (cycle: t -> t).

-- A table function beside another item.
SELECT id, explode(category) FROM video
----
refused
-- SemanticException [Error 10081]: UDTF's are not supported outside the SELECT clause, nor nested in expressions

-- A table function inside an expression.
SELECT upper(explode(category)) FROM video
----
refused
-- SemanticException [Error 10081]: UDTF's are not supported outside the SELECT clause, nor nested in expressions

-- explode of text.
SELECT explode(id) FROM video
----
refused
-- UDFArgumentException explode() takes an array or a map as a parameter

-- Too many names for a table function.
SELECT a FROM video LATERAL VIEW explode(category) t AS a, b
----
refused
-- SemanticException [Error 10083]: The number of aliases supplied in the AS clause does not match the number of columns

-- A reserved word as a name.
SELECT ordered AS time FROM orders
----
refused
-- ParseException line 1:18 cannot recognize input near 'AS' 'time' 'FROM' in selection target

-- A qualifier that only one of a key expression and its use has.
-- differs: Hive matches keys by their spelling.
SELECT year(e.hiredate) FROM emp e GROUP BY year(hiredate)
----
refused
-- SemanticException [Error 10025]: Line 1:7 Expression not in GROUP BY key 'hiredate'
---- ours
int
[2015]
[2016]
[2017]
[2018]
[2019]
[2020]
[2021]
[2022]

-- An aggregate of a key of ROLLUP.
SELECT deptno, sum(deptno) FROM emp GROUP BY deptno WITH ROLLUP
----
refused
-- SemanticException [Error 10210]: Grouping sets aggregations (with rollups or cubes) are not allowed if aggregation fu
