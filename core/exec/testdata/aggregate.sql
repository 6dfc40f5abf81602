-- count of each scalar type.
SELECT count(*), count(1), count(NULL), count(bo), count(d), count(wide), count(s), count(c), count(bin), count(ts)
FROM awkward
----
bigint, bigint, bigint, bigint, bigint, bigint, bigint, bigint, bigint, bigint
[12,12,0,9,10,10,11,10,9,10]

-- count of nested values.
-- differs: Hive's planner takes a nested column never to be NULL.
SELECT count(ints), count(m), count(st) FROM awkward
----
bigint, bigint, bigint
[12,12,12]
---- ours
bigint, bigint, bigint
[10,10,10]

-- count DISTINCT of each scalar type.
SELECT count(DISTINCT bo), count(DISTINCT ti), count(DISTINCT f), count(DISTINCT d), count(DISTINCT de),
  count(DISTINCT wide), count(DISTINCT s), count(DISTINCT c), count(DISTINCT vc), count(DISTINCT dt) FROM awkward
----
bigint, bigint, bigint, bigint, bigint, bigint, bigint, bigint, bigint, bigint
[2,9,10,10,9,10,11,9,9,10]

-- count DISTINCT of two columns skips a row with a NULL in either.
SELECT count(DISTINCT sex, class), count(DISTINCT sname, birth), count(*) FROM student
----
bigint, bigint, bigint
[5,7,8]

-- sum of each number, and of text.
SELECT sum(ti), sum(si), sum(i), sum(bi), sum(f), sum(d), sum(de), sum(wide), sum(num) FROM awkward WHERE id < 10
----
bigint, bigint, bigint, bigint, double, double, decimal(20,2), decimal(38,10), double
[117,1585,70018,5000000029,103.97501000148986,1234560.24100015,1023.62,12345678901234567989.1234567890,1057.3]

-- avg of each number but decimals.
SELECT avg(ti), avg(si), avg(i), avg(bi), avg(f), avg(d) FROM awkward WHERE id < 10
----
double, double, double, double, double, double
[14.625,226.42857142857142,10002.57142857143,6.25000003625E8,14.853572857355696,176365.74871430715]

-- Hive plans the mean of decimals as a sum divided by a count, which gives it the type of that quotient.
-- differs: Hive 3.1 gives a mean of decimals a type that depends on its plan. Ours has four more places, as in Hive 2.3 and Spark.
SELECT g, avg(de), avg(wide) FROM awkward WHERE id < 10 GROUP BY g
----
string, decimal(38,20), decimal(38,10)
["",null,100.0000000000]
["a",2.93000000000000000000,-0.2500000001]
["b",1.25000000000000000000,6172839450617283945.0617283945]
["中",12.34000000000000000000,0.0000000001]
[null,999.99000000000000000000,-0.5000000000]
---- ours
string, decimal(14,6), decimal(38,10)
["a",2.930000,-0.2500000001]
[null,999.990000,-0.5000000000]
["b",1.250000,6172839450617283945.0617283945]
["中",12.340000,0.0000000001]
["",null,100.0000000000]

-- A mean of decimals, rounded as courses do.
-- differs: Hive 3.1 gives a mean of decimals a type that depends on its plan. Ours has four more places, as in Hive 2.3 and Spark.
SELECT deptno, CAST(avg(sal) AS decimal(8,2)), round(avg(sal), 1) FROM emp GROUP BY deptno
----
int, decimal(8,2), decimal(17,1)
[10,5366.83,5366.8]
[20,4187.53,4187.5]
[30,3387.88,3387.9]
[null,1800.00,1800.0]
---- ours
int, decimal(8,2), decimal(7,1)
[null,1800.00,1800.0]
[10,5366.83,5366.8]
[20,4187.53,4187.5]
[30,3387.88,3387.9]

-- sum and avg of text that is all numbers, of text that is not, and of times.
-- differs: Hive counts text that is no number as zero here, though it casts it to NULL.
SELECT sum(IF(id < 3, num, NULL)), avg(IF(id < 3, num, NULL)), sum(s), avg(num), sum(ts), avg(ts) FROM awkward
WHERE id IN (1, 2, 3, 4, 7)
----
double, double, double, double, double, double
[8.3,4.15,0.0,2.075,4.265560238999E9,1.06639005974975E9]
---- ours
double, double, double, double, double, double
[8.3,4.15,null,4.15,4265560238.999,1066390059.74975]

-- Sums and means in groups, of which some have only NULL.
SELECT g, sum(i), avg(i), sum(de), sum(d), avg(f), count(i) FROM awkward WHERE id <> 9 GROUP BY g
----
string, bigint, double, decimal(20,2), double, double, bigint
["",null,null,null,null,100.125,0]
["a",-97,-32.333333333333336,8.79,-7.75,0.625,3]
["b",70000,35000.0,2.50,0.1,0.05000000074505806,2]
["max",2147483647,2.147483647E9,99999999.99,1.7976931348623157E308,3.4028234663852886E38,1]
["min",-2147483648,-2.147483648E9,-99999999.99,-1.7976931348623157E308,-3.4028234663852886E38,1]
["odd",null,null,0.01,"NaN","Infinity",0]
["中",100,100.0,12.34,1234567.891,2.5,1]
[null,null,null,null,null,null,0]

-- Sums widen past their argument's type.
SELECT sum(ti), sum(si), sum(i), sum(de), avg(ti), avg(i), sum(f) FROM awkward WHERE id IN (1, 10)
----
bigint, bigint, bigint, decimal(20,2), double, double, double
[128,32777,2147483747,100000012.33,64.0,1.0737418735E9,3.4028234663852886E38]

-- A decimal sum past 38 digits, and a double sum past the greatest.
SELECT sum(abs(wide)), sum(abs(d)) FROM awkward WHERE id IN (1, 10, 11)
----
decimal(38,10), double
[null,"Infinity"]

-- Infinity and NaN.
SELECT sum(f), avg(f), sum(d), avg(d), max(f), max(d), stddev(d) FROM awkward WHERE id IN (1, 12)
----
double, double, double, double, float, double, double
["Infinity","Infinity","NaN","NaN","Infinity","NaN","NaN"]

-- A bigint sum past the greatest.
-- differs: Hive wraps round in silence.
SELECT sum(bi) FROM awkward WHERE id IN (1, 10)
----
bigint
[-9223372036854774809]
---- ours
refused

-- sum and avg with DISTINCT.
SELECT sum(DISTINCT si), avg(DISTINCT si), sum(DISTINCT de), sum(DISTINCT d), sum(si),
  min(DISTINCT i), max(DISTINCT i) FROM awkward WHERE id < 10
----
bigint, double, decimal(20,2), double, bigint, int, int
[1285,214.16666666666666,1011.28,1234560.24100015,1585,-200,70000]

-- Several DISTINCT aggregates in groups.
SELECT product, count(DISTINCT customer), sum(DISTINCT quantity), count(DISTINCT month(ordered)), count(*)
FROM orders GROUP BY product
----
string, bigint, bigint, bigint, bigint
["cup",2,11,4,7]
["pot",3,15,2,8]
["tea",1,5,1,1]

-- min of each scalar type.
SELECT min(bo), min(ti), min(si), min(i), min(bi), min(f), min(d), min(de), min(wide), min(s), min(c), min(vc),
  min(bin), min(dt), min(ts) FROM awkward WHERE id < 12
----
boolean, tinyint, smallint, int, bigint, float, double, decimal(10,2), decimal(38,10), string, char(5), varchar(10), binary, date, timestamp
[false,-128,-32768,-2147483648,-9223372036854775807,-3.4028235E38,-1.7976931348623157E308,-99999999.99,-9999999999999999999999999999.9999999999,"","","","","0001-01-01","0001-01-01 00:00:00"]

-- max of each scalar type.
SELECT max(bo), max(ti), max(si), max(i), max(bi), max(f), max(d), max(de), max(wide), max(s), max(c), max(vc),
  max(bin), max(dt), max(ts) FROM awkward WHERE id < 12
----
boolean, tinyint, smallint, int, bigint, float, double, decimal(10,2), decimal(38,10), string, char(5), varchar(10), binary, date, timestamp
[true,127,32767,2147483647,9223372036854775807,3.4028235E38,1.7976931348623157E308,99999999.99,9999999999999999999999999999.9999999999,"ｚ","😀","数据","////","9999-12-31","9999-12-31 23:59:59.999999"]

-- An emoji is above a full-width letter in UTF-8, and below it in UTF-16.
SELECT min(w), max(w) FROM (SELECT explode(strs) AS w FROM awkward WHERE id = 6) t
----
string, string
["ｚ","😀"]

-- max of a struct picks a row, and arrays compare too.
SELECT deptno, max(struct(sal, ename)).col2, min(named_struct('d', hiredate, 'e', ename)), max(array(mgr, empno))
FROM emp WHERE mgr IS NOT NULL GROUP BY deptno
----
int, string, struct<d:date,e:string>, array<int>
[10,"Baker",{"d":"2016-09-12","e":"Baker"},[102,110]]
[20,"Chen",{"d":"2016-02-29","e":"Chen"},[105,111]]
[30,"Diaz",{"d":"2017-06-30","e":"Diaz"},[104,109]]
[null,"Moss",{"d":"2022-07-04","e":"Moss"},[102,112]]

-- No rows and no GROUP BY give one row.
SELECT count(*), count(i), sum(i), avg(d), min(s), max(dt), collect_list(i), collect_set(s), stddev(i), var_samp(d),
  corr(i, d), percentile(i, 0.5), percentile_approx(d, 0.5) FROM awkward WHERE id > 100
----
bigint, bigint, bigint, double, string, date, array<int>, array<string>, double, double, double, double, double
[0,0,null,null,null,null,[],[],null,null,null,null,null]

-- No rows, with DISTINCT.
SELECT count(DISTINCT s), sum(DISTINCT i) FROM awkward WHERE id > 100
----
bigint, bigint
[0,null]

-- Only NULL.
SELECT count(*), count(i), sum(i), avg(d), min(s), max(dt), collect_list(i), collect_set(s), stddev(i), var_samp(d),
  corr(i, d), percentile(i, 0.5), percentile_approx(d, 0.5) FROM awkward WHERE id = 3
----
bigint, bigint, bigint, double, string, date, array<int>, array<string>, double, double, double, double, double
[1,0,null,null,null,null,[],[],null,null,null,null,null]

-- Aggregates without FROM, and of constants.
SELECT count(*), sum(2), avg(3), max('a'), min(NULL)
----
bigint, bigint, double, string, void
[1,2,3.0,"a",null]

-- Conditional aggregates.
SELECT sid, sum(IF(score >= 60, 1, 0)), count(CASE WHEN score < 60 THEN 1 END),
  max(CASE cid WHEN '01' THEN score ELSE 0 END), round(sum(score) / count(*), 2) FROM score GROUP BY sid
----
int, bigint, bigint, int, double
[1,3,0,82,83.33]
[2,2,1,68,66.67]
[3,3,0,82,83.67]
[4,0,2,47,42.5]
[5,2,0,74,55.0]
[6,1,1,59,61.5]
[7,1,0,0,88.0]
[9,0,1,0,50.0]

-- Both collectors drop NULL.
SELECT g, sort_array(collect_list(si)), sort_array(collect_set(si)), sort_array(collect_set(s)),
  size(collect_list(de)) FROM awkward GROUP BY g
----
string, array<smallint>, array<smallint>, array<string>, int
["",[1000],[1000],["a,b;c\t\"d\"\n\\e'%_"],0]
["a",[-20,10],[-20,10],["  padded  ","Hello World","hello"],3]
["b",[0,300],[0,300],["","数据仓库"],2]
["max",[32767],[32767],["zzz"],1]
["min",[-32768],[-32768],[" "],1]
["odd",[],[],["NULL"],1]
["中",[300],[300],["a😀b"],1]
[null,[-5],[-5],["ｚ"],1]

-- Collections of other types.
SELECT sort_array(collect_set(bo)), sort_array(collect_set(de)), sort_array(collect_list(d)),
  sort_array(collect_set(dt)), sort_array(collect_set(vc)), size(collect_set(ints)), size(collect_list(st))
FROM awkward WHERE id < 8
----
array<boolean>, array<decimal(10,2)>, array<double>, array<date>, array<varchar(10)>, int, int
[[false,true],[-3.5,-0.05,0,2.5,12.34],[-7.5,-2.5,0.0,0.1,2.25,1234567.891],["1969-12-31","1970-01-01","1999-12-31","2020-12-31","2023-01-01","2024-02-29"],["","Hello Worl","ab ","abc","é😀","数据"],5,6]

-- Names joined into text.
SELECT class, concat_ws('|', sort_array(collect_list(sname))), sort_array(collect_list(DISTINCT sex))
FROM student GROUP BY class
----
string, string, array<string>
["A","Omar|周远|林晓",["女","男"]]
["B","Amy|林峰",["女","男"]]
["C","Zoë|何雨",["女"]]
[null,"周远",["男"]]

-- percentile interpolates between whole numbers.
SELECT cid, percentile(score, 0.5), percentile(score, 0), percentile(score, 1), percentile(score, 0.33),
  percentile(score, array(0.25, 0.75)) FROM score GROUP BY cid
----
string, double, double, double, double, array<double>
["01",71.0,47.0,82.0,64.85,[61.25,80.0]]
["02",80.5,38.0,91.0,66.7,[59.5,90.25]]
["03",77.0,50.0,96.0,68.16,[64.0,77.0]]

-- percentile of each whole type.
SELECT percentile(ti, 0.5), percentile(si, 0.9), percentile(i, 0.1), percentile(bi, 0.75) FROM awkward
----
double, double, double, double
[3.0,7353.400000000006,-4.294968895999999E8,2.5000005E9]

-- percentile_approx, with fewer values than bins.
SELECT cid, percentile_approx(score, 0.5), percentile_approx(score, 0.1), percentile_approx(score, array(0.25, 0.9)),
  percentile_approx(score / 3, 0.6, 100) FROM score GROUP BY cid
----
string, double, double, array<double>, double
["01",68.0,47.0,[53.0,79.6],23.866666666666667]
["02",73.0,38.0,[46.5,90.1],27.33333333333333]
["03",67.25,50.0,[53.5,86.5],23.5]

-- percentile_approx of decimals and doubles.
SELECT percentile_approx(sal, 0.5), percentile_approx(comm, 0.75), percentile_approx(sal, 0.99) FROM emp
----
double, double, double
[3100.75,640.25,8651.999999999996]

-- Spread, under all its names, in groups of which one has one row.
SELECT deptno, stddev(sal), std(sal), stddev_pop(sal), stddev_samp(sal), variance(sal), var_pop(sal),
  var_samp(sal) FROM emp GROUP BY deptno
----
int, double, double, double, double, double, double, double
[10,2900.948130449002,2900.948130449002,2900.948130449002,3552.9213449404333,8415500.055555558,8415500.055555558,1.2623250083333336E7]
[20,1436.2666454649031,1436.2666454649031,1436.2666454649031,1658.4578687744852,2062861.8768750057,2062861.8768750057,2750482.5025000074]
[30,1068.0517090127237,1068.0517090127237,1068.0517090127237,1233.2798834138719,1140734.453125,1140734.453125,1520979.2708333333]
[null,0.0,0.0,0.0,null,0.0,0.0,null]

-- Spread of each number, of text, and with DISTINCT.
SELECT variance(ti), var_samp(bi), stddev(f), stddev_samp(d), var_pop(de), stddev(wide),
  variance(IF(id < 3, num, NULL)), variance(DISTINCT si) FROM awkward WHERE id < 10
----
double, double, double, double, double, double, double, double
[1052.234375,3.1249999948222858E18,34.82443259428845,466623.2842309475,121516.80555510205,4.3200876908955382E18,61.622499999999995,135886.80555555553]

-- corr skips a pair with a NULL, and needs both sides to vary.
SELECT corr(sal, empno), corr(comm, sal), corr(empno, -empno), corr(sal, 1), corr(IF(empno = 101, 1, NULL), sal)
FROM emp
----
double, double, double, double, double
[-0.9117083953137911,-0.255883226406055,-1.0,null,null]
