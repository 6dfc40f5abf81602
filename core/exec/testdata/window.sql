-- The ranks, with ties and a NULL.
SELECT cid, sid, rank() OVER w, dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w
FROM score WINDOW w AS (PARTITION BY cid ORDER BY score DESC)
----
string, int, int, int, double, double
["01",1,1,1,0.0,0.3333333333333333]
["01",2,4,3,0.6,0.6666666666666666]
["01",3,1,1,0.0,0.3333333333333333]
["01",4,6,5,1.0,1.0]
["01",5,3,2,0.4,0.5]
["01",6,5,4,0.8,0.8333333333333334]
["02",1,1,1,0.0,0.3333333333333333]
["02",2,5,4,0.8,0.8333333333333334]
["02",3,4,3,0.6,0.6666666666666666]
["02",4,6,5,1.0,1.0]
["02",5,1,1,0.0,0.3333333333333333]
["02",7,3,2,0.4,0.5]
["03",1,2,2,0.2,0.5]
["03",2,2,2,0.2,0.5]
["03",3,1,1,0.0,0.16666666666666666]
["03",5,6,5,1.0,1.0]
["03",6,4,3,0.6,0.6666666666666666]
["03",9,5,4,0.8,0.8333333333333334]

-- row_number and ntile, with more tiles than some partitions have rows.
SELECT ename, row_number() OVER w, ntile(3) OVER w, ntile(1) OVER w, ntile(10) OVER w, percent_rank() OVER w
FROM emp WINDOW w AS (PARTITION BY deptno ORDER BY sal, empno)
----
string, int, int, int, int, double
["Baker",2,2,1,2,0.5]
["Chen",4,3,1,4,1.0]
["Diaz",4,3,1,4,1.0]
["Evans",2,1,1,2,0.3333333333333333]
["Faruk",3,2,1,3,0.6666666666666666]
["Gupta",2,1,1,2,0.3333333333333333]
["Holm",1,1,1,1,0.0]
["Ito",3,3,1,3,1.0]
["Jones",3,2,1,3,0.6666666666666666]
["Kim",1,1,1,1,0.0]
["Lopez",1,1,1,1,0.0]
["Moss",1,1,1,1,0.0]

-- Ranks with no ORDER BY.
SELECT sid, rank() OVER (PARTITION BY sex), dense_rank() OVER (PARTITION BY sex),
  cume_dist() OVER (PARTITION BY sex) FROM student
----
int, int, int, double
[1,1,1,1.0]
[2,1,1,1.0]
[3,1,1,1.0]
[4,1,1,1.0]
[5,1,1,1.0]
[6,1,1,1.0]
[7,1,1,1.0]
[8,1,1,1.0]

-- Where NULL sorts in a window.
SELECT id, rank() OVER (ORDER BY i), rank() OVER (ORDER BY i DESC), rank() OVER (ORDER BY s NULLS LAST) FROM awkward
----
int, int, int, int
[1,9,3,8]
[10,12,1,9]
[11,4,9,2]
[12,1,10,5]
[2,5,8,4]
[3,1,10,12]
[4,6,7,1]
[5,11,2,10]
[6,9,3,7]
[7,7,6,3]
[8,1,10,6]
[9,8,5,11]

-- lag and lead, whose default stands for a missing row and not for NULL.
SELECT id, lag(amount) OVER w, lead(amount, 2) OVER w, lag(customer, 1, 'none') OVER w, lead(quantity, 3, -1) OVER w,
  lag(id, 0) OVER w, lag(ordered, 100) OVER w FROM orders WINDOW w AS (PARTITION BY product ORDER BY id)
----
bigint, decimal(10,2), decimal(10,2), string, smallint, bigint, timestamp
[5000000001,null,12.28,"none",5,5000000001,null]
[5000000002,null,null,"none",2,5000000002,null]
[5000000003,13.86,72.05,"bo",3,5000000003,null]
[5000000004,85.13,49.44,"cy",3,5000000004,null]
[5000000005,38.57,31.61,"ann",5,5000000005,null]
[5000000006,null,53.40,"ann",4,5000000006,null]
[5000000007,49.44,13.26,"ann",1,5000000007,null]
[5000000008,41.43,42.70,"丁丁",5,5000000008,null]
[5000000009,12.28,13.99,"bo",2,5000000009,null]
[5000000010,72.05,82.11,"bo",-1,5000000010,null]
[5000000011,null,null,"none",-1,5000000011,null]
[5000000012,42.70,null,null,-1,5000000012,null]
[5000000013,13.99,null,"丁丁",-1,5000000013,null]
[5000000014,31.61,11.94,"ann",-1,5000000014,null]
[5000000015,53.40,null,"ann",-1,5000000015,null]
[5000000016,13.26,null,"丁丁",-1,5000000016,null]

-- lag of other types, with a default that is a column or of another type.
SELECT id, lag(wide) OVER w, lead(d, 1, 0) OVER w, lag(s, 2, g) OVER w
FROM awkward WINDOW w AS (ORDER BY id)
----
int, decimal(38,10), double, string
[1,null,-7.5,"a"]
[10,-0.5000000000,-1.7976931348623157E308,"a,b;c\t\"d\"\n\\e'%_"]
[11,9999999999999999999999999999.9999999999,"NaN","ｚ"]
[12,-9999999999999999999999999999.9999999999,0.0,"zzz"]
[2,1.5000000000,null,"a"]
[3,-2.0000000001,0.0,"hello"]
[4,null,0.1,"Hello World"]
[5,0.0000000000,1234567.891,null]
[6,12345678901234567890.1234567890,-2.5,""]
[7,0.0000000001,null,"数据仓库"]
[8,null,1.5E-7,"a😀b"]
[9,100.0000000000,1.7976931348623157E308,"  padded  "]

-- first_value and last_value, which skip NULL if told to.
SELECT empno, first_value(comm) OVER w, last_value(comm) OVER w, first_value(comm, TRUE) OVER w,
  last_value(comm, TRUE) OVER w FROM emp WINDOW w AS (ORDER BY empno)
----
int, double, double, double, double
[101,null,null,null,null]
[102,null,null,null,null]
[103,null,null,null,null]
[104,null,250.5,250.5,250.5]
[105,null,null,250.5,250.5]
[106,null,null,250.5,250.5]
[107,null,1200.0,250.5,1200.0]
[108,null,0.0,250.5,0.0]
[109,null,640.25,250.5,640.25]
[110,null,null,250.5,640.25]
[111,null,null,250.5,640.25]
[112,null,null,250.5,640.25]

-- first_value and last_value in frames.
SELECT empno, last_value(ename) OVER (w ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING),
  first_value(ename) OVER (w ROWS 1 PRECEDING),
  last_value(ename) OVER (w ROWS BETWEEN CURRENT ROW AND 1 FOLLOWING)
FROM emp WINDOW w AS (PARTITION BY deptno ORDER BY empno)
----
int, string, string, string
[101,"Kim","Ito","Baker"]
[102,"Kim","Ito","Kim"]
[103,"Lopez","Chen","Evans"]
[104,"Jones","Diaz","Gupta"]
[105,"Lopez","Chen","Faruk"]
[106,"Lopez","Evans","Lopez"]
[107,"Jones","Diaz","Holm"]
[108,"Jones","Gupta","Jones"]
[109,"Jones","Holm","Jones"]
[110,"Kim","Baker","Kim"]
[111,"Lopez","Faruk","Lopez"]
[112,"Moss","Moss","Moss"]

-- With no ORDER BY the frame is the partition.
SELECT ename, count(*) OVER w, count(comm) OVER w, sum(sal) OVER w, avg(sal) OVER w, min(hiredate) OVER w,
  max(ename) OVER w, avg(comm) OVER w FROM emp WINDOW w AS (PARTITION BY deptno)
----
string, bigint, bigint, decimal(17,2), decimal(11,6), date, string, double
["Baker",3,0,16100.50,5366.833333,"2015-04-01","Kim",null]
["Chen",4,0,16750.10,4187.525000,"2016-02-29","Lopez",null]
["Diaz",4,4,13551.50,3387.875000,"2017-06-30","Jones",522.6875]
["Evans",4,0,16750.10,4187.525000,"2016-02-29","Lopez",null]
["Faruk",4,0,16750.10,4187.525000,"2016-02-29","Lopez",null]
["Gupta",4,4,13551.50,3387.875000,"2017-06-30","Jones",522.6875]
["Holm",4,4,13551.50,3387.875000,"2017-06-30","Jones",522.6875]
["Ito",3,0,16100.50,5366.833333,"2015-04-01","Kim",null]
["Jones",4,4,13551.50,3387.875000,"2017-06-30","Jones",522.6875]
["Kim",3,0,16100.50,5366.833333,"2015-04-01","Kim",null]
["Lopez",4,0,16750.10,4187.525000,"2016-02-29","Lopez",null]
["Moss",1,0,1800.00,1800.000000,"2022-07-04","Moss",null]

-- An empty OVER, inside an expression.
SELECT cid, credit / sum(credit) OVER (), count(*) OVER () FROM course
----
string, double, bigint
["01",0.25,4]
["02",0.3333333333333333,4]
["03",0.16666666666666666,4]
["04",0.25,4]

-- With ORDER BY the frame runs up to the last tie.
SELECT sid, cid, sum(score) OVER w, count(*) OVER w, avg(score) OVER w, max(sid) OVER w, last_value(score) OVER w
FROM score WINDOW w AS (PARTITION BY cid ORDER BY score)
----
int, string, bigint, bigint, double, int, int
[1,"01",412,6,68.66666666666667,6,82]
[1,"02",436,6,72.66666666666667,7,91]
[1,"03",268,5,67.0,9,77]
[2,"01",174,3,58.0,6,68]
[2,"02",93,2,46.5,4,55]
[2,"03",268,5,67.0,9,77]
[3,"01",412,6,68.66666666666667,6,82]
[3,"02",166,3,55.333333333333336,4,73]
[3,"03",364,6,72.8,9,96]
[4,"01",47,1,47.0,4,47]
[4,"02",38,1,38.0,4,38]
[5,"01",248,4,62.0,6,74]
[5,"02",436,6,72.66666666666667,7,91]
[5,"03",null,1,null,5,null]
[6,"01",106,2,53.0,6,59]
[6,"03",114,3,57.0,9,64]
[7,"02",254,4,63.5,7,88]
[9,"03",50,2,50.0,9,50]

-- ROWS frames that hold the current row.
SELECT id, sum(amount) OVER (w ROWS UNBOUNDED PRECEDING), avg(amount) OVER (w ROWS 2 PRECEDING),
  min(amount) OVER (w ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING),
  max(customer) OVER (w ROWS BETWEEN CURRENT ROW AND 2 FOLLOWING),
  sum(quantity) OVER (w ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING),
  count(amount) OVER (w ROWS BETWEEN CURRENT ROW AND CURRENT ROW) FROM orders WINDOW w AS (ORDER BY id)
----
bigint, decimal(20,2), decimal(14,6), decimal(10,2), string, bigint, bigint
[5000000001,13.86,13.860000,13.86,"丁丁",45,1]
[5000000002,98.99,49.495000,13.86,"丁丁",44,1]
[5000000003,140.42,46.806667,38.57,"丁丁",43,1]
[5000000004,178.99,55.043333,38.57,"ann",42,1]
[5000000005,178.99,40.000000,38.57,"ann",41,0]
[5000000006,228.43,44.005000,31.61,"bo",36,1]
[5000000007,260.04,40.525000,12.28,"bo",34,1]
[5000000008,272.32,31.110000,12.28,"bo",31,1]
[5000000009,344.37,38.646667,12.28,"bo",30,1]
[5000000010,387.07,42.343333,42.70,"丁丁",25,1]
[5000000011,438.26,55.313333,13.99,"丁丁",22,1]
[5000000012,452.25,35.960000,13.99,"丁丁",17,1]
[5000000013,534.36,49.096667,13.99,"丁丁",12,1]
[5000000014,587.76,49.833333,13.26,"丁丁",10,1]
[5000000015,601.02,49.590000,11.94,"丁丁",5,1]
[5000000016,612.96,26.200000,11.94,"丁丁",1,1]

-- ROWS frames that can be empty.
SELECT sid, sum(sid) OVER (w ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING),
  count(*) OVER (w ROWS BETWEEN 3 PRECEDING AND 2 PRECEDING),
  max(sid) OVER (w ROWS BETWEEN 1 FOLLOWING AND 2 FOLLOWING),
  avg(sid) OVER (w ROWS BETWEEN 2 FOLLOWING AND UNBOUNDED FOLLOWING) FROM student WINDOW w AS (ORDER BY sid)
----
int, bigint, bigint, int, double
[1,null,0,3,5.5]
[2,1,0,4,6.0]
[3,3,1,5,6.5]
[4,6,2,6,7.0]
[5,10,2,7,7.5]
[6,15,2,8,8.0]
[7,21,2,8,null]
[8,28,2,null,null]

-- RANGE frames over whole numbers, with a NULL.
SELECT sid, cid, count(*) OVER (w RANGE BETWEEN 5 PRECEDING AND 5 FOLLOWING), sum(score) OVER (w RANGE 10 PRECEDING),
  count(*) OVER (w RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING),
  count(*) OVER (w RANGE BETWEEN CURRENT ROW AND CURRENT ROW) FROM score WINDOW w AS (ORDER BY score)
----
int, string, bigint, bigint, bigint, bigint
[1,"01",4,465,6,2]
[1,"02",4,434,3,2]
[1,"03",6,369,8,2]
[2,"01",3,191,11,1]
[2,"02",3,152,14,1]
[2,"03",6,369,8,2]
[3,"01",4,465,6,2]
[3,"02",5,205,10,1]
[3,"03",3,366,1,1]
[4,"01",2,85,16,1]
[4,"02",1,38,17,1]
[5,"01",4,279,9,1]
[5,"02",4,434,3,2]
[5,"03",1,null,18,1]
[6,"01",3,164,13,1]
[6,"03",3,178,12,1]
[7,"02",3,252,4,1]
[9,"03",3,97,15,1]

-- RANGE going down, over decimals.
-- differs: Hive drops the fraction of a distance between decimals.
SELECT ename, count(*) OVER (w RANGE BETWEEN 900 PRECEDING AND CURRENT ROW),
  min(sal) OVER (w RANGE BETWEEN CURRENT ROW AND 250 FOLLOWING) FROM emp WINDOW w AS (ORDER BY sal DESC)
----
string, bigint, decimal(7,2)
["Baker",3,5200.50]
["Chen",1,6100.00]
["Diaz",3,5200.50]
["Evans",4,4300.00]
["Faruk",4,4300.00]
["Gupta",2,2500.00]
["Holm",3,2500.00]
["Ito",1,9000.00]
["Jones",1,3100.75]
["Kim",4,1800.00]
["Lopez",3,1800.00]
["Moss",4,1800.00]
---- ours
string, bigint, decimal(7,2)
["Ito",1,9000.00]
["Baker",3,5200.50]
["Chen",1,6100.00]
["Diaz",3,5200.50]
["Evans",2,4300.00]
["Faruk",2,4300.00]
["Gupta",2,2750.25]
["Holm",3,2500.00]
["Jones",1,3100.75]
["Kim",4,1800.00]
["Lopez",3,1900.00]
["Moss",4,1800.00]

-- RANGE over dates counts days.
SELECT uid, day, sum(seconds) OVER (PARTITION BY uid ORDER BY CAST(day AS date) RANGE 1 PRECEDING) FROM visits
----
string, string, bigint
["u1","2024-02-27",12]
["u1","2024-02-28",57]
["u1","2024-02-29",75]
["u1","2024-03-01",38]
["u1","2024-03-05",null]
["u2","2024-02-28",10]
["u2","2024-02-28",10]
["u2","2024-03-01",61]
["u2","2024-03-02",91]
["u3","2024-03-02",100]
["u3","2024-03-03",117]
["u3","2024-03-04",39]

-- The default frame with two keys.
SELECT ename, count(*) OVER (ORDER BY deptno, job DESC) FROM emp
----
string, bigint
["Baker",2]
["Chen",5]
["Diaz",12]
["Evans",8]
["Faruk",8]
["Gupta",11]
["Holm",11]
["Ito",4]
["Jones",11]
["Kim",3]
["Lopez",6]
["Moss",1]

-- Other aggregates as windows.
SELECT sid, cid, sort_array(collect_list(score) OVER w), size(collect_set(score) OVER w), stddev(score) OVER w,
  var_samp(score) OVER w, corr(score, sid * sid) OVER w
FROM score WINDOW w AS (PARTITION BY cid ORDER BY sid)
----
int, string, array<int>, int, double, double, double
[1,"01",[82],1,0.0,null,null]
[1,"02",[91],1,0.0,null,null]
[1,"03",[77],1,0.0,null,null]
[2,"01",[68,82],2,7.0,98.0,-1.0]
[2,"02",[55,91],2,18.0,648.0,-1.0000000000000002]
[2,"03",[77,77],1,0.0,0.0,null]
[3,"01",[68,82,82],2,6.599663291074443,65.33333333333333,0.1428571428571433]
[3,"02",[55,73,91],3,14.696938456699069,324.0,-0.37115374447904514]
[3,"03",[77,77,96],2,8.9566858950296,120.33333333333333,0.9285714285714287]
[4,"01",[47,68,82,82],3,14.324367350776788,273.5833333333333,-0.7637058058625282]
[4,"02",[38,55,73,91],4,19.79109648301478,522.25,-0.7818629297246341]
[5,"01",[47,68,74,82,82],4,12.92439553712281,208.8,-0.33816663831902394]
[5,"02",[38,55,73,91,91],4,20.684293558156632,534.8,0.02571380463523623]
[5,"03",[77,77,96],2,8.9566858950296,120.33333333333333,0.9285714285714287]
[6,"01",[47,59,68,74,82,82],5,12.565384549980509,189.46666666666667,-0.4677553599361657]
[6,"03",[64,77,77,96],3,11.412712210513327,173.66666666666666,-0.5877070606744293]
[7,"02",[38,55,73,88,91,91],5,20.088692231092484,484.2666666666666,0.3099164591934996]
[9,"03",[50,64,77,77,96],4,15.302287410710857,292.7,-0.840362195978466]

-- Percentiles as windows.
SELECT sid, cid, percentile(score, 0.5) OVER (PARTITION BY cid),
  percentile_approx(score, 0.5) OVER (PARTITION BY cid) FROM score
----
int, string, double, double
[1,"01",71.0,68.0]
[1,"02",80.5,73.0]
[1,"03",77.0,67.25]
[2,"01",71.0,68.0]
[2,"02",80.5,73.0]
[2,"03",77.0,67.25]
[3,"01",71.0,68.0]
[3,"02",80.5,73.0]
[3,"03",77.0,67.25]
[4,"01",71.0,68.0]
[4,"02",80.5,73.0]
[5,"01",71.0,68.0]
[5,"02",80.5,73.0]
[5,"03",77.0,67.25]
[6,"01",71.0,68.0]
[6,"03",77.0,67.25]
[7,"02",80.5,73.0]
[9,"03",77.0,67.25]

-- DISTINCT aggregates as windows.
SELECT id, count(DISTINCT customer) OVER (PARTITION BY product),
  sum(DISTINCT quantity) OVER (PARTITION BY product) FROM orders
----
bigint, bigint, bigint
[5000000001,2,11]
[5000000002,3,15]
[5000000003,2,11]
[5000000004,3,15]
[5000000005,3,15]
[5000000006,3,15]
[5000000007,3,15]
[5000000008,2,11]
[5000000009,2,11]
[5000000010,2,11]
[5000000011,1,5]
[5000000012,2,11]
[5000000013,2,11]
[5000000014,3,15]
[5000000015,3,15]
[5000000016,3,15]

-- Running sums and means of each number.
SELECT id, sum(ti) OVER w, sum(f) OVER w, sum(wide) OVER w, avg(bi) OVER w, avg(de) OVER w, min(c) OVER w
FROM awkward WHERE id < 10 WINDOW w AS (ORDER BY id)
----
int, bigint, double, decimal(38,10), double, decimal(14,6), char(5)
[1,1,1.5,1.5000000000,1000.0,12.340000,"ab"]
[2,-1,1.25,-0.5000000001,-500.0,6.145000,"ab"]
[3,-1,1.25,-0.5000000001,-500.0,6.145000,"ab"]
[4,-1,1.25,-0.5000000001,-333.3333333333333,4.096667,""]
[5,6,1.3500000014901161,12345678901234567889.6234567889,1.24999975E9,3.697500,""]
[6,13,3.850000001490116,12345678901234567889.6234567890,1.0E9,5.426000,""]
[7,12,3.850000001490116,12345678901234567889.6234567890,8.333333328333334E8,3.938333,""]
[8,112,103.97500000149012,12345678901234567989.6234567890,7.142857148571428E8,3.938333,""]
[9,117,103.97501000148986,12345678901234567989.1234567890,6.25000003625E8,146.231429,""]

-- DISTRIBUTE BY and SORT BY, with expressions as keys.
SELECT id, row_number() OVER (DISTRIBUTE BY year(ordered), month(ordered) SORT BY -id) FROM orders
----
bigint, int
[5000000001,1]
[5000000002,7]
[5000000003,6]
[5000000004,5]
[5000000005,4]
[5000000006,3]
[5000000007,2]
[5000000008,1]
[5000000009,4]
[5000000010,3]
[5000000011,2]
[5000000012,1]
[5000000013,4]
[5000000014,3]
[5000000015,2]
[5000000016,1]

-- Windows over aggregates see the groups that HAVING keeps.
SELECT sid, sum(score), rank() OVER (ORDER BY sum(score) DESC), sum(count(*)) OVER (ORDER BY sum(score) DESC)
FROM score GROUP BY sid HAVING count(*) > 1
----
int, bigint, int, bigint
[1,250,2,6]
[2,200,3,9]
[3,251,1,3]
[4,85,6,16]
[5,165,4,12]
[6,123,5,14]

-- DISTINCT applies after a window.
SELECT DISTINCT deptno, max(sal) OVER (PARTITION BY deptno) FROM emp
----
int, decimal(7,2)
[10,9000.00]
[20,6100.00]
[30,5200.50]
[null,1800.00]

-- A filter outside does not change the window.
SELECT * FROM (SELECT sid, cid, avg(score) OVER (PARTITION BY cid) AS mean FROM score) t WHERE sid = 1
----
int, string, double
[1,"01",68.66666666666667]
[1,"02",72.66666666666667]
[1,"03",72.8]

-- No rows.
SELECT rank() OVER (ORDER BY sid), sum(sid) OVER (ORDER BY sid) FROM student WHERE sid > 100
----
int, bigint

-- Runs of days.
SELECT uid, min(day), count(*)
FROM (SELECT uid, day, date_sub(day, dense_rank() OVER (PARTITION BY uid ORDER BY day)) AS run FROM visits) t
GROUP BY uid, run
----
string, string, bigint
["u1","2024-02-27",4]
["u1","2024-03-05",1]
["u2","2024-02-28",2]
["u2","2024-03-01",2]
["u3","2024-03-02",3]
