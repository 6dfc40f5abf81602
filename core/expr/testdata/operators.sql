-- Whole numbers keep the wider type.
SELECT id, ti - ti, ti + 1, ti + si, si - i, i * bi, -ti, +si, -(-i), i + NULL, NULL + NULL, 1 + 1L
FROM awkward WHERE id < 10
----
int, tinyint, int, smallint, int, bigint, tinyint, smallint, int, int, void, bigint
[1,0,2,11,-90,100000,-1,10,100,null,null,2]
[2,0,-1,-22,180,400000,2,-20,-200,null,null,2]
[3,null,null,null,null,null,null,null,null,null,null,2]
[4,0,1,0,0,0,0,0,0,null,null,2]
[5,0,8,307,-69700,350000000000000,-7,300,70000,null,null,2]
[6,0,8,307,200,100000,-7,300,100,null,null,2]
[7,0,0,null,null,-9,1,null,3,null,null,2]
[8,0,101,1100,null,null,-100,1000,null,null,null,2]
[9,0,6,0,-20,375,-5,-5,15,null,null,2]

-- Division and remainders.
SELECT id, i / ti, bi / 7, i % 7, bi % ti, si % -7, i / 0, i % 0, mod(i, 3), pmod(ti, 7), pmod(si, -7),
  pmod(ti, 0), i DIV 7, bi DIV -3, ti DIV 2Y
FROM awkward
----
int, double, double, int, bigint, int, double, int, int, int, int, int, bigint, bigint, bigint
[1,100.0,142.85714285714286,2,0,3,null,null,1,1,-4,null,14,-333,0]
[10,1.690932005511811E7,1.31762457669353933E18,1,0,0,null,null,1,1,0,null,306783378,-3074457345618258602,63]
[11,1.6777216E7,-1.31762457669353933E18,-2,-127,-1,null,null,-2,5,-1,null,-306783378,3074457345618258602,-64]
[12,null,1.2867427506772845E15,null,null,null,null,null,null,null,null,null,null,-3002399751580331,null]
[2,100.0,-285.7142857142857,-4,0,-6,null,null,-2,5,-6,null,-28,666,-1]
[3,null,null,null,null,null,null,null,null,null,null,null,null,null,null]
[4,null,0.0,0,null,0,null,null,0,0,0,null,0,0,0]
[5,10000.0,7.142857142857143E8,0,2,6,null,null,1,0,-1,null,10000,-1666666666,3]
[6,14.285714285714286,142.85714285714286,2,6,6,null,null,1,0,-1,null,14,-333,3]
[7,-3.0,-0.42857142857142855,3,0,null,null,null,0,6,null,null,0,1,0]
[8,null,1.0,null,7,6,null,null,null,2,-1,null,null,-2,50]
[9,3.0,3.5714285714285716,1,0,-5,null,null,0,5,-5,null,2,-8,2]

-- Floats and doubles.
SELECT id, f + f, f * 2, f / 3, f + d, d - 1, d * d, d / f, d % 2, f % 2, pmod(d, 3), pmod(f, 3), -d, -f, f + bi,
  f + de, d + wide
FROM awkward
----
int, float, float, double, double, double, double, double, double, float, double, float, double, float, float, float, double
[1,3.0,3.0,0.5,3.75,1.25,5.0625,1.5,0.25,1.5,2.25,1.5,-2.25,-1.5,1001.5,13.84,3.75]
[10,"Infinity","Infinity",1.1342744887950962E38,1.7976931348623157E308,1.7976931348623157E308,"Infinity",5.28294562624475E269,0.0,0.0,2.0,0.0,-1.7976931348623157E308,-3.4028235E38,3.4028235E38,3.4028235E38,null]
[11,"-Infinity","-Infinity",-1.1342744887950962E38,-1.7976931348623157E308,-1.7976931348623157E308,"Infinity",5.28294562624475E269,-0.0,-0.0,1.0,0.0,1.7976931348623157E308,3.4028235E38,-3.4028235E38,-3.4028235E38,null]
[12,"Infinity","Infinity","Infinity","NaN","NaN","NaN","NaN","NaN","NaN","NaN","NaN","NaN","-Infinity","Infinity","Infinity","NaN"]
[2,-0.5,-0.5,-0.08333333333333333,-7.75,-8.5,56.25,30.0,-1.5,-0.25,1.5,2.75,7.5,0.25,-2000.25,-0.3,-9.5000000001]
[3,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]
[4,0.0,0.0,0.0,0.0,-1.0,0.0,null,0.0,0.0,0.0,0.0,-0.0,-0.0,0.0,0.0,0.0]
[5,0.2,0.2,0.033333333830038704,0.20000000149011612,-0.9,0.010000000000000002,0.999999985098839,0.1,0.1,0.10000000000000009,0.099999905,-0.1,-0.1,5.0E9,2.6,1.2345678901234567E19]
[6,5.0,5.0,0.8333333333333334,1234570.391,1234566.891,1.524157877488188E12,493827.15640000004,1.8910000000614673,0.5,1.8910000000614673,2.5,-1234567.891,-2.5,1002.5,14.84,1234567.891]
[7,null,null,null,null,-3.5,6.25,null,-0.5,null,0.5,null,2.5,null,null,null,null]
[8,200.25,200.25,33.375,null,null,null,null,null,0.125,null,1.125,null,-100.125,107.125,null,null]
[9,2.0E-5,2.0E-5,3.3333332491262504E-6,1.0149999747378752E-5,-0.99999985,2.25E-14,0.015000000378931882,1.5E-7,1.0E-5,1.4999999997655777E-7,1.001358E-5,-1.5E-7,-1.0E-5,25.00001,999.99,-0.49999985]

-- Text takes part as a double.
SELECT id, num + 1, num * num, -num, s + 1, c + 1, vc / 2, num % 5, num + de, '1' + '2'
FROM awkward
----
int, double, double, double, double, double, double, double, double, double
[1,13.0,144.0,-12.0,null,null,null,2.0,24.34,3.0]
[10,9.223372036854776E18,8.507059173023462E37,-9.223372036854776E18,null,null,null,3.0,9.223372036954776E18,3.0]
[11,-2.147483648E9,4.6116860227223552E18,2.147483649E9,null,null,null,-4.0,-2.24748364899E9,3.0]
[12,null,null,null,null,null,null,null,null,3.0]
[2,-2.7,13.690000000000001,3.7,null,null,null,-3.7,-3.75,3.0]
[3,null,null,null,null,null,null,null,null,3.0]
[4,null,null,null,null,null,null,null,null,3.0]
[5,43.0,1764.0,-42.0,null,null,null,2.0,44.5,3.0]
[6,1001.0,1000000.0,-1000.0,null,null,null,0.0,1012.34,3.0]
[7,null,null,null,null,null,null,null,null,3.0]
[8,8.0,49.0,-7.0,null,null,null,2.0,null,3.0]
[9,null,null,null,null,null,null,null,null,3.0]

-- Decimals.
SELECT id, de + de, de - i, de * de, de / de, de % 2, de / 3, de * 1.5, de + 1, de * 100, 1 / de, de / bi,
  ti * de, pmod(de, 7), -de, de + NULL, de % 0.0, de / 0
FROM awkward
----
int, decimal(11,2), decimal(13,2), decimal(21,4), decimal(23,13), decimal(3,2), decimal(14,6), decimal(13,3), decimal(11,2), decimal(14,2), decimal(14,11), decimal(30,22), decimal(14,2), decimal(10,2), decimal(10,2), double, decimal(3,2), decimal(14,6)
[1,24.68,-87.66,152.2756,1.0000000000000,0.34,4.113333,18.510,13.34,1234.00,0.08103727715,0.0123400000000000000000,12.34,5.34,-12.34,null,null,null]
[10,199999999.98,-2047483647.01,9999999998000000.0001,1.0000000000000,1.99,33333333.330000,149999999.985,100000000.99,9999999999.00,0.00000001000,0.0000000000108420217238,12699999998.73,1.99,-99999999.99,null,null,null]
[11,-199999999.98,2047483648.01,9999999998000000.0001,1.0000000000000,-1.99,-33333333.330000,-149999999.985,-99999998.99,-9999999999.00,-0.00000001000,0.0000000000108420217238,12799999998.72,5.01,99999999.99,null,null,null]
[12,0.02,null,0.0001,1.0000000000000,0.01,0.003333,0.015,1.01,1.00,100.00000000000,0.0000000000000000011102,null,0.01,-0.01,null,null,null]
[2,-0.10,199.95,0.0025,1.0000000000000,-0.05,-0.016667,-0.075,0.95,-5.00,-20.00000000000,0.0000250000000000000000,0.10,6.95,0.05,null,null,null]
[3,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]
[4,0.00,0.00,0.0000,null,0.00,0.000000,0.000,1.00,0.00,null,null,0.00,0.00,0.00,null,null,null]
[5,5.00,-69997.50,6.2500,1.0000000000000,0.50,0.833333,3.750,3.50,250.00,0.40000000000,0.0000000005000000000000,17.50,2.50,-2.50,null,null,null]
[6,24.68,-87.66,152.2756,1.0000000000000,0.34,4.113333,18.510,13.34,1234.00,0.08103727715,0.0123400000000000000000,86.38,5.34,-12.34,null,null,null]
[7,-7.00,-6.50,12.2500,1.0000000000000,-1.50,-1.166667,-5.250,-2.50,-350.00,-0.28571428571,1.1666666666666666666667,3.50,3.50,3.50,null,null,null]
[8,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]
[9,1999.98,984.99,999980.0001,1.0000000000000,1.99,333.330000,1499.985,1000.99,99999.00,0.00100001000,39.9996000000000000000000,4999.95,5.99,-999.99,null,null,null]

-- Wide decimals give up places, and then become NULL.
SELECT id, wide + wide, wide - de, wide * wide, wide * de, wide / de, de / wide, wide / 3, wide % de, wide + bi,
  -wide, pmod(wide, 7), wide * 10
FROM awkward
----
int, decimal(38,9), decimal(38,9), decimal(38,6), decimal(38,6), decimal(38,8), decimal(38,20), decimal(38,10), decimal(18,10), decimal(38,9), decimal(38,10), decimal(38,10), decimal(38,7)
[1,3.000000000,-10.840000000,2.250000,18.510000,0.12155592,8.22666666666666666667,0.5000000000,1.5000000000,1001.500000000,-1.5000000000,1.5000000000,15.0000000]
[10,20000000000000000000000000000.000000000,9999999999999999999900000000.010000000,null,null,100000000010000000001.00000000,0.00000000000000000001,3333333333333333333333333333.3333333333,0.0099999999,10000000009223372036854775807.000000000,-9999999999999999999999999999.9999999999,3.9999999999,100000000000000000000000000000.0000000]
[11,-20000000000000000000000000000.000000000,-9999999999999999999900000000.010000000,null,null,100000000010000000001.00000000,0.00000000000000000001,-3333333333333333333333333333.3333333333,-0.0099999999,-10000000009223372036854775807.000000000,9999999999999999999999999999.9999999999,3.0000000001,-100000000000000000000000000000.0000000]
[12,0.666666667,0.323333333,0.111111,0.003333,33.33333333,0.03000000000300000000,0.1111111111,0.0033333333,9007199254740993.333333333,-0.3333333333,0.3333333333,3.3333333]
[2,-4.000000000,-1.950000000,4.000000,0.100000,40.00000000,0.02499999999875000000,-0.6666666667,-0.0000000001,-2002.000000000,2.0000000001,4.9999999999,-20.0000000]
[3,null,null,null,null,null,null,null,null,null,null,null,null]
[4,0.000000000,0.000000000,0.000000,0.000000,null,null,0.0000000000,null,0.000000000,0.0000000000,0.0000000000,0.0000000]
[5,24691357802469135780.246913578,12345678901234567887.623456789,null,30864197253086419725.308642,4938271560493827156.04938272,0.00000000000000000020,4115226300411522630.0411522630,0.1234567890,12345678906234567890.123456789,-12345678901234567890.1234567890,1.1234567890,123456789012345678901.2345679]
[6,0.000000000,-12.340000000,0.000000,0.000000,0.00000000,123400000000.00000000000000000000,0.0000000000,0.0000000001,1000.000000000,-0.0000000001,0.0000000001,0.0000000]
[7,null,null,null,null,null,null,null,null,null,null,null,null]
[8,200.000000000,null,10000.000000,null,null,null,33.3333333333,null,107.000000000,-100.0000000000,2.0000000000,1000.0000000]
[9,-1.000000000,-1000.490000000,0.250000,-499.995000,-0.00050001,-1999.98000000000000000000,-0.1666666667,-0.5000000000,24.500000000,0.5000000000,6.5000000000,-5.0000000]

SELECT 1.5 + 1, 0.1 * 0.1, 1.0 / 3, 1.10 + 1.10, 100 * 1.0, 0.001 / 1000, 10 / 4, 1e2, 5 % 2.5,
  99999999999999999999 + 1, 1.5BD * 2, 100BD / 7
----
decimal(3,1), decimal(3,2), decimal(7,6), decimal(3,1), decimal(5,0), decimal(8,8), double, double, decimal(2,1), decimal(21,0), decimal(4,1), decimal(9,6)
[2.5,0.01,0.333333,2.2,100,0.00000100,2.5,100.0,0.0,100000000000000000000,3.0,14.285714]

-- Bits.
SELECT id, i & 6, ti | ti, bi ^ i, ~si, ~i, ti & si
FROM awkward WHERE id != 11
----
int, int, tinyint, bigint, smallint, int, smallint
[1,4,1,908,-11,-101,0]
[10,6,127,9223372034707292160,-32768,-2147483648,127]
[12,null,null,null,null,null,null]
[2,0,-2,1800,19,199,-20]
[3,null,null,null,null,null,null]
[4,0,0,0,-1,-1,0]
[5,0,7,4999930736,-301,-70001,4]
[6,4,7,908,-301,-101,4]
[7,2,-1,-2,null,-4,null]
[8,null,100,null,-1001,null,96]
[9,6,5,22,4,-16,1]

-- Comparisons of numbers.
SELECT id, i = 100, i != ti, si < i, bi <= 1000, 7 > ti, de >= 2.5, wide > de, wide = 1.5, d > 0, d = d, f = 0.1,
  f < d, i < 2.5, bi > d, wide < 100, de = 12.34D, i = NULL, f > de
FROM awkward
----
int, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean
[1,true,true,true,true,true,true,false,true,true,true,false,true,false,true,true,true,null,false]
[10,false,true,true,false,false,true,true,false,true,true,false,true,false,false,false,false,null,true]
[11,false,true,false,true,true,false,false,false,false,true,false,false,true,true,true,false,null,false]
[12,null,null,null,false,null,false,true,false,true,true,false,true,null,false,true,false,null,true]
[2,false,true,false,true,true,false,false,false,false,true,false,false,true,false,true,false,null,false]
[3,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]
[4,false,false,false,true,true,false,false,false,false,true,false,false,true,false,true,false,null,false]
[5,false,true,true,false,false,true,true,false,true,true,true,false,false,true,false,false,null,false]
[6,true,true,false,true,false,true,false,false,true,true,false,true,false,false,true,true,null,false]
[7,false,true,null,true,true,false,null,null,false,true,null,null,false,false,null,false,null,null]
[8,null,null,null,true,false,null,null,false,null,null,false,null,null,null,false,null,null,null]
[9,false,true,true,true,true,true,false,false,true,true,false,false,false,true,true,false,null,false]

-- Comparisons of text.
SELECT id, s = 'hello', s <> g, s < 'a', 'b' >= s, c = 'ab', c = 'ab ', vc = 'ab ', c < vc, c = s, s > num,
  bin = bin, bo = true, bo > false
FROM awkward
----
int, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean
[1,true,true,false,false,true,true,false,true,false,true,true,true,true]
[10,false,true,false,false,false,false,false,true,false,true,true,true,true]
[11,false,true,true,true,false,false,false,false,false,false,true,false,false]
[12,false,true,true,true,null,null,null,null,null,false,null,null,null]
[2,false,true,true,true,false,false,false,false,false,true,true,false,false]
[3,null,null,null,null,null,null,null,null,null,null,null,null,null]
[4,false,true,true,true,false,false,false,false,true,false,true,false,false]
[5,false,true,false,false,false,false,false,true,false,true,true,true,true]
[6,false,true,false,true,false,false,false,false,false,true,true,true,true]
[7,false,true,true,true,false,false,true,true,false,false,null,null,null]
[8,false,true,false,true,true,true,false,true,false,true,true,false,false]
[9,false,null,false,false,false,false,false,true,false,true,true,true,true]

-- Comparisons across types.
SELECT id, num = 12, num > i, i = '100', bi = '1000', i > '2.5', de = '12.34', d < '1e3', dt = '2024-02-29',
  dt < ts, ts > '2000-01-01', ts = '2024-02-29 13:45:30', dt > num, ts >= DATE '2021-01-03', bo = 1, i = 'x',
  'x' != i, d = ''
FROM awkward
----
int, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean
[1,true,false,true,true,true,true,true,true,true,true,true,null,true,true,false,null,false]
[10,false,true,false,false,true,false,false,false,true,true,false,null,true,true,false,null,false]
[11,false,false,false,false,false,false,true,false,false,false,false,null,false,false,false,null,false]
[12,null,null,null,false,null,false,false,false,true,true,false,null,false,null,false,null,false]
[2,false,true,false,false,false,false,true,false,true,false,false,null,false,false,false,null,false]
[3,null,null,null,null,null,null,null,null,null,null,null,null,null,null,false,null,false]
[4,null,null,false,false,false,false,true,false,false,false,false,null,false,false,false,null,false]
[5,false,false,false,false,true,false,true,false,true,true,false,null,true,true,false,null,false]
[6,false,true,true,true,true,true,false,false,true,false,false,null,false,true,false,null,false]
[7,null,null,false,false,true,false,true,false,true,true,false,null,true,null,false,null,false]
[8,false,null,null,false,null,null,null,null,null,null,null,null,null,false,false,null,false]
[9,null,null,false,false,true,false,true,false,true,true,false,false,true,true,false,null,false]

SELECT id, i <=> NULL, i <=> ti, s <=> g, NULL <=> NULL, de <=> wide, dt <=> ts
FROM awkward
----
int, boolean, boolean, boolean, boolean, boolean, boolean
[1,false,false,false,true,false,false]
[10,false,false,false,true,false,false]
[11,false,false,false,true,false,true]
[12,true,true,false,true,false,false]
[2,false,false,false,true,false,false]
[3,true,true,true,true,true,true]
[4,false,true,false,true,true,true]
[5,false,false,false,true,false,false]
[6,false,false,false,true,false,false]
[7,false,false,false,true,false,false]
[8,true,false,false,true,false,true]
[9,false,false,false,true,false,false]

SELECT id, i BETWEEN 0 AND 100, i NOT BETWEEN ti AND si, s BETWEEN 'a' AND 'z', de BETWEEN -1 AND 2.5,
  dt BETWEEN '2000-01-01' AND '2024-01-01', d BETWEEN 0 AND f, 2000 BETWEEN i AND 5
FROM awkward
----
int, boolean, boolean, boolean, boolean, boolean, boolean, boolean
[1,true,true,true,false,false,false,false]
[10,false,true,false,false,false,false,false]
[11,false,true,false,false,false,false,false]
[12,null,null,false,true,true,false,null]
[2,false,true,false,true,false,false,false]
[3,null,null,null,null,null,null,null]
[4,true,false,false,true,false,true,false]
[5,false,true,false,true,true,true,false]
[6,true,false,true,false,false,false,false]
[7,true,null,false,false,true,false,false]
[8,null,null,true,null,null,null,null]
[9,true,true,false,false,false,true,false]

SELECT id, i IN (100, 3), i NOT IN (100, NULL), s IN ('hello', '', 'ｚ'), i IN (ti, si, 15), de IN (12.34, 0),
  wide IN (1.5, 100), d IN (0.1, 2.25), num IN (12, 7), i IN ('100'), dt IN ('2024-02-29'), c IN ('ab'),
  (i, g) IN ((100, 'a')), wide IN (12345678901234567890.123456789, 0)
FROM awkward
----
int, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean
[1,true,false,true,false,true,true,true,true,true,true,true,true,false]
[10,false,null,false,false,false,false,false,false,false,false,false,false,false]
[11,false,null,false,false,false,false,false,false,false,false,false,false,false]
[12,null,null,false,null,false,false,false,null,null,false,null,false,false]
[2,false,null,false,false,false,false,false,false,false,false,false,false,false]
[3,null,null,null,null,null,null,null,null,null,null,null,false,null]
[4,false,null,true,true,true,false,false,null,false,false,false,false,true]
[5,false,null,false,false,false,false,true,false,false,false,false,false,true]
[6,true,false,false,false,true,false,false,false,true,false,false,false,false]
[7,true,null,false,null,false,null,false,null,false,false,false,false,null]
[8,null,null,false,null,null,true,null,true,null,null,true,false,false]
[9,false,null,true,true,false,false,false,null,false,false,false,false,false]

-- Three-valued logic.
SELECT id, bo AND i > 0, bo OR i > 0, NOT bo, bo AND i > 0 AND s > '', NOT (bo OR ti < 0), bo IS TRUE,
  bo IS NOT TRUE, bo IS FALSE, bo IS NOT FALSE, s IS NULL, d IS NOT NULL, wide IS NULL, st.age IS NULL,
  isnull(dt), isnotnull(bin)
FROM awkward
----
int, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean
[1,true,true,false,true,false,true,false,false,true,false,true,false,false,false,true]
[10,true,true,false,true,false,true,false,false,true,false,true,false,false,false,true]
[11,false,false,true,false,false,false,true,true,false,false,true,false,false,false,true]
[12,null,null,null,null,null,false,true,false,true,false,true,false,false,false,false]
[2,false,false,true,false,false,false,true,true,false,false,true,false,true,false,true]
[3,null,null,null,null,null,false,true,false,true,true,false,true,true,true,false]
[4,false,false,true,false,true,false,true,true,false,false,true,false,false,false,true]
[5,true,true,false,true,false,true,false,false,true,false,true,false,false,false,true]
[6,true,true,false,true,false,true,false,false,true,false,true,false,true,false,true]
[7,null,true,null,null,false,false,true,false,true,false,true,true,false,false,false]
[8,false,null,true,false,true,false,true,true,false,false,false,false,true,true,true]
[9,true,true,false,true,false,true,false,false,true,false,true,false,false,false,true]

SELECT bi = s FROM awkward
----
refused
-- SemanticException [Error 10014]: Line 1:7 Wrong arguments 's': Unsafe compares between different types are disabled f

SELECT bi > concat(g, '') FROM awkward
----
refused
-- SemanticException [Error 10014]: Line 1:7 Wrong arguments '''': Unsafe compares between different types are disabled

SELECT bo + 1 FROM awkward
----
refused
-- SemanticException [Error 10014]: Line 1:7 Wrong arguments '1': No matching method for class org.apache.hadoop.hive.ql

SELECT dt + 1 FROM awkward
----
refused
-- SemanticException [Error 10014]: Line 1:7 Wrong arguments '1': No matching method for class org.apache.hadoop.hive.ql

SELECT i AND bo FROM awkward
----
refused
-- ClassCastException org.apache.hadoop.hive.serde2.objectinspector.primitive.WritableIntObjectInspector cannot be cast

SELECT NOT i FROM awkward
----
refused
-- ClassCastException org.apache.hadoop.hive.serde2.objectinspector.primitive.WritableIntObjectInspector cannot be cast

SELECT ints = ints FROM awkward
----
refused
-- SemanticException [Error 10016]: Line 1:7 Argument type mismatch 'ints': The 1st argument of EQUAL is expected to a p

SELECT d DIV 2 FROM awkward
----
refused
-- SemanticException [Error 10014]: Line 1:7 Wrong arguments '2': No matching method for class org.apache.hadoop.hive.ql

SELECT d & 1 FROM awkward
----
refused
-- SemanticException [Error 10014]: Line 1:7 Wrong arguments '1': No matching method for class org.apache.hadoop.hive.ql

-- differs: Hive wraps round in silence.
SELECT i + 1 FROM awkward
----
int
[-199]
[-2147483647]
[-2147483648]
[101]
[101]
[16]
[1]
[4]
[70001]
[null]
[null]
[null]
---- ours
refused

-- differs: Hive wraps round in silence.
SELECT ti * ti FROM awkward
----
tinyint
[0]
[0]
[16]
[1]
[1]
[1]
[25]
[49]
[49]
[4]
[null]
[null]
---- ours
refused

-- differs: Hive wraps round in silence.
SELECT bi + 1 FROM awkward
----
bigint
[-1999]
[-2]
[-9223372036854775806]
[-9223372036854775808]
[1001]
[1001]
[1]
[26]
[5000000001]
[8]
[9007199254740994]
[null]
---- ours
refused

-- differs: Hive wraps round in silence.
SELECT -i FROM awkward
----
int
[-100]
[-100]
[-15]
[-2147483647]
[-2147483648]
[-3]
[-70000]
[0]
[200]
[null]
[null]
[null]
---- ours
refused

-- differs: Hive wraps round in silence.
SELECT abs(i) FROM awkward
----
int
[-2147483648]
[0]
[100]
[100]
[15]
[200]
[2147483647]
[3]
[70000]
[null]
[null]
[null]
---- ours
refused

-- differs: Hive wraps round in silence.
SELECT round(ti, -1) FROM awkward
----
tinyint
[-126]
[0]
[0]
[0]
[0]
[100]
[10]
[10]
[10]
[126]
[null]
[null]
---- ours
refused

-- differs: Hive wraps round in silence.
SELECT si + si FROM awkward
----
smallint
[-10]
[-2]
[-40]
[0]
[0]
[2000]
[20]
[600]
[600]
[null]
[null]
[null]
---- ours
refused

-- differs: hiveprep has no interval type.
SELECT ts - ts FROM awkward
----
interval_day_time
["0 00:00:00.000000000"]
["0 00:00:00.000000000"]
["0 00:00:00.000000000"]
["0 00:00:00.000000000"]
["0 00:00:00.000000000"]
["0 00:00:00.000000000"]
["0 00:00:00.000000000"]
["0 00:00:00.000000000"]
["0 00:00:00.000000000"]
["0 00:00:00.000000000"]
[null]
[null]
---- ours
refused

-- differs: hiveprep has no interval type.
SELECT INTERVAL 1 DAY FROM awkward
----
interval_day_time
["1 00:00:00.000000000"]
["1 00:00:00.000000000"]
["1 00:00:00.000000000"]
["1 00:00:00.000000000"]
["1 00:00:00.000000000"]
["1 00:00:00.000000000"]
["1 00:00:00.000000000"]
["1 00:00:00.000000000"]
["1 00:00:00.000000000"]
["1 00:00:00.000000000"]
["1 00:00:00.000000000"]
["1 00:00:00.000000000"]
---- ours
refused

-- differs: Hive's doubles have a negative zero.
SELECT CAST(-1 * 0D AS string)
----
string
["-0.0"]
---- ours
string
["0.0"]

-- differs: The least bigint is how NULL is held.
SELECT CAST('-9223372036854775808' AS bigint)
----
bigint
[-9223372036854775808]
---- ours
bigint
[null]
