SELECT id, CAST(bo AS string), CAST(i AS string), CAST(bi AS string), CAST(f AS string), CAST(d AS string),
  CAST(de AS string), CAST(wide AS string), CAST(c AS string), CAST(dt AS string), CAST(ts AS string),
  CAST(bin AS string)
FROM awkward
----
int, string, string, string, string, string, string, string, string, string, string, string
[1,"TRUE","100","1000","1.5","2.25","12.34","1.5","ab","2024-02-29","2024-02-29 13:45:30","hi"]
[10,"TRUE","2147483647","9223372036854775807","3.4028235E38","1.7976931348623157E308","99999999.99",null,"zzzzz","9999-12-31","9999-12-31 23:59:59.999999","���"]
[11,"FALSE","-2147483648","-9223372036854775807","-3.4028235E38","-1.7976931348623157E308","-99999999.99",null,"!","0001-01-01","0001-01-01 00:00:00","\u0000"]
[12,null,null,"9007199254740993","Infinity","NaN","0.01","0.3333333333",null,"2000-02-29","2000-02-29 12:00:00.123456",null]
[2,"FALSE","-200","-2000","-0.25","-7.5","-0.05","-2.0000000001","abcde","1999-12-31","1999-12-31 23:59:59.999","\u0000�"]
[3,null,null,null,null,null,null,null,null,null,null,null]
[4,"FALSE","0","0","0.0","0.0","0","0","","1970-01-01","1970-01-01 00:00:00",""]
[5,"TRUE","70000","5000000000","0.1","0.1","2.5","12345678901234567890.123456789","中文","2023-01-01","2023-01-01 00:00:00.000001","中"]
[6,"TRUE","100","1000","2.5","1234567.891","12.34","0.0000000001","😀","1969-12-31","1969-12-31 23:59:59.5","😀"]
[7,null,"3","-3",null,"-2.5","-3.5",null," a","2020-12-31","2021-01-03 08:05:09",null]
[8,"FALSE",null,"7","100.125",null,null,"100","ab",null,null,"hi"]
[9,"TRUE","15","25","1.0E-5","1.5E-7","999.99","-0.5","AB","1900-03-01","2038-01-19 03:14:08","a"]

SELECT id, CAST(s AS char(3)), CAST(s AS varchar(2)), CAST(i AS varchar(2)), CAST(de AS char(10)),
  CAST(vc AS char(5)), CAST(s AS binary), CAST(c AS binary), CAST(bo AS varchar(9)), CAST(ts AS varchar(7))
FROM awkward
----
int, char(3), varchar(2), varchar(2), char(10), char(5), binary, binary, varchar(9), varchar(7)
[1,"hel","he","10","12.34","abc","aGVsbG8=","YWIgICA=","TRUE","2024-02"]
[10,"zzz","zz","21","99999999.9","zzzzz","enp6","enp6eno=","TRUE","9999-12"]
[11,""," ","-2","-99999999.","","IA==","ISAgICA=","FALSE","0001-01"]
[12,"NUL","NU",null,"0.01",null,"TlVMTA==",null,null,"2000-02"]
[2,"Hel","He","-2","-0.05","Hello","SGVsbG8gV29ybGQ=","YWJjZGU=","FALSE","1999-12"]
[3,null,null,null,null,null,null,null,null,null]
[4,"","","0","0","","","ICAgICA=","FALSE","1970-01"]
[5,"数据仓","数据","70","2.5","数据","5pWw5o2u5LuT5bqT","5Lit5paHICAg","TRUE","2023-01"]
[6,"a😀b","a😀","10","12.34","é😀","YfCfmIBi","8J+YgCAgICA=","TRUE","1969-12"]
[7,"  p","  ","3","-3.5","ab","ICBwYWRkZWQgIA==","IGEgICA=",null,"2021-01"]
[8,"a,b","a,",null,null,"abc","YSxiO2MJImQiClxlJyVf","YWIgICA=","FALSE",null]
[9,"ｚ","ｚ","15","999.99","NULL","772a","QUIgICA=","TRUE","2038-01"]

SELECT id, CAST(num AS int), CAST(num AS tinyint), CAST(num AS bigint), CAST(bi AS int), CAST(i AS tinyint),
  CAST(d AS int), CAST(d AS smallint), CAST(f AS tinyint), CAST(de AS tinyint), CAST(wide AS bigint),
  CAST(bo AS int), CAST(ts AS bigint), CAST(ts AS int), CAST(dt AS int)
FROM awkward
----
int, int, tinyint, bigint, int, tinyint, int, smallint, tinyint, tinyint, bigint, int, bigint, int, int
[1,12,12,12,1000,100,2,2,1,12,1,1,1709214330,1709214330,null]
[10,null,null,null,-1,-1,2147483647,-1,-1,null,null,1,253402300799,null,null]
[11,null,null,-2147483649,1,0,-2147483648,0,0,null,null,0,-62135596800,null,null]
[12,null,null,null,1,null,0,0,-1,0,0,null,951825600,951825600,null]
[2,-3,-3,-3,-2000,56,-7,-7,0,0,-2,0,946684799,946684799,null]
[3,null,null,null,null,null,null,null,null,null,null,null,null,null,null]
[4,null,null,null,0,0,0,0,0,0,0,0,0,0,null]
[5,42,42,42,705032704,112,0,0,0,2,null,1,1672531200,1672531200,null]
[6,null,null,null,1000,100,1234567,-10617,2,12,0,1,-1,-1,null]
[7,null,null,null,-3,3,-2,-2,null,-3,null,null,1609661109,1609661109,null]
[8,7,7,7,7,null,null,null,100,null,100,0,null,null,null]
[9,null,null,null,25,15,0,0,0,null,0,1,2147483648,null,null]

SELECT id, CAST(num AS double), CAST(num AS float), CAST(bi AS double), CAST(bi AS float), CAST(d AS float),
  CAST(f AS double), CAST(de AS double), CAST(wide AS double), CAST(wide AS float), CAST(bo AS double),
  CAST(ts AS double)
FROM awkward
----
int, double, float, double, float, float, double, double, double, float, double, double
[1,12.0,12.0,1000.0,1000.0,2.25,1.5,12.34,1.5,1.5,1.0,1.70921433E9]
[10,9.223372036854776E18,9.223372E18,9.223372036854776E18,9.223372E18,"Infinity",3.4028234663852886E38,9.999999999E7,null,null,1.0,2.534023008E11]
[11,-2.147483649E9,-2.14748365E9,-9.223372036854776E18,-9.223372E18,"-Infinity",-3.4028234663852886E38,-9.999999999E7,null,null,0.0,-6.21355968E10]
[12,null,null,9.007199254740992E15,9.0071993E15,"NaN","Infinity",0.01,0.3333333333,0.33333334,null,9.51825600123456E8]
[2,-3.7,-3.7,-2000.0,-2000.0,-7.5,-0.25,-0.05,-2.0000000001,-2.0,0.0,9.46684799999E8]
[3,null,null,null,null,null,null,null,null,null,null,null]
[4,null,null,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0]
[5,42.0,42.0,5.0E9,5.0E9,0.1,0.10000000149011612,2.5,1.2345678901234567E19,1.2345679E19,1.0,1.672531200000001E9]
[6,1000.0,1000.0,1000.0,1000.0,1234567.9,2.5,12.34,1.0E-10,1.0E-10,1.0,-0.5]
[7,null,null,-3.0,-3.0,-2.5,null,-3.5,null,null,null,1.609661109E9]
[8,7.0,7.0,7.0,7.0,null,100.125,null,100.0,100.0,0.0,null]
[9,null,null,25.0,25.0,1.5E-7,9.999999747378752E-6,999.99,-0.5,-0.5,1.0,2.147483648E9]

SELECT id, CAST(num AS decimal(10,2)), CAST(num AS decimal(38,0)), CAST(i AS decimal(5,2)),
  CAST(bi AS decimal(38,18)), CAST(d AS decimal(12,3)), CAST(f AS decimal(20,10)), CAST(de AS decimal(3,1)),
  CAST(de AS decimal), CAST(wide AS decimal(25,2)), CAST(bo AS decimal(2,1)), CAST(ts AS decimal(20,3))
FROM awkward
----
int, decimal(10,2), decimal(38,0), decimal(5,2), decimal(38,18), decimal(12,3), decimal(20,10), decimal(3,1), decimal(10,0), decimal(25,2), decimal(2,1), decimal(20,3)
[1,12.00,12,100.00,1000.000000000000000000,2.250,1.5000000000,12.3,12,1.50,1.0,1709214330.000]
[10,null,9223372036854775808,null,9223372036854775807.000000000000000000,null,null,null,100000000,null,1.0,253402300800.000]
[11,null,-2147483649,null,-9223372036854775807.000000000000000000,null,null,null,-100000000,null,0.0,-62135596800.000]
[12,null,null,null,9007199254740993.000000000000000000,null,null,0.0,0,0.33,null,951825600.123]
[2,-3.70,-4,-200.00,-2000.000000000000000000,-7.500,-0.2500000000,-0.1,0,-2.00,0.0,946684799.999]
[3,null,null,null,null,null,null,null,null,null,null,null]
[4,null,null,0.00,0.000000000000000000,0.000,0.0000000000,0.0,0,0.00,0.0,0.000]
[5,42.00,42,null,5000000000.000000000000000000,0.100,0.1000000000,2.5,3,12345678901234567890.12,1.0,1672531200.000]
[6,1000.00,1000,100.00,1000.000000000000000000,1234567.891,2.5000000000,12.3,12,0.00,1.0,-0.500]
[7,null,null,3.00,-3.000000000000000000,-2.500,null,-3.5,-4,null,null,1609661109.000]
[8,7.00,7,null,7.000000000000000000,null,100.1250000000,null,null,100.00,0.0,null]
[9,null,null,15.00,25.000000000000000000,0.000,0.0000100000,null,1000,-0.50,1.0,2147483648.000]

SELECT id, CAST(i AS boolean), CAST(d AS boolean), CAST(wide AS boolean), CAST(s AS boolean),
  CAST(ts AS boolean), CAST(dt AS boolean), CAST(NULL AS boolean), CAST(NULL AS date)
FROM awkward
----
int, boolean, boolean, boolean, boolean, boolean, boolean, boolean, date
[1,true,true,true,true,true,null,null,null]
[10,true,true,null,true,true,null,null,null]
[11,true,true,null,true,true,null,null,null]
[12,null,true,true,true,true,null,null,null]
[2,true,true,true,true,true,null,null,null]
[3,null,null,null,null,null,null,null,null]
[4,false,false,false,false,false,null,null,null]
[5,true,true,true,true,true,null,null,null]
[6,true,true,true,true,true,null,null,null]
[7,true,true,null,true,true,null,null,null]
[8,null,null,true,true,null,null,null,null]
[9,true,true,true,true,true,null,null,null]

SELECT id, CAST(num AS date), CAST(num AS timestamp), CAST(ts AS date), CAST(dt AS timestamp),
  CAST(i AS timestamp), CAST(de AS timestamp), CAST(bo AS timestamp), CAST(CAST(ts AS string) AS timestamp)
FROM awkward
----
int, date, timestamp, date, timestamp, timestamp, timestamp, timestamp, timestamp
[1,null,null,"2024-02-29","2024-02-29 00:00:00","1970-01-01 00:00:00.1","1970-01-01 00:00:12.34","1970-01-01 00:00:00.001","2024-02-29 13:45:30"]
[10,null,null,"9999-12-31","9999-12-31 00:00:00","1970-01-25 20:31:23.647","1973-03-03 09:46:39.99","1970-01-01 00:00:00.001","9999-12-31 23:59:59.999999"]
[11,null,null,"0001-01-01","0001-01-01 00:00:00","1969-12-07 03:28:36.352","1966-10-31 14:13:20.01","1970-01-01 00:00:00","0001-01-01 00:00:00"]
[12,null,null,"2000-02-29","2000-02-29 00:00:00",null,"1970-01-01 00:00:00.01",null,"2000-02-29 12:00:00.123456"]
[2,null,null,"1999-12-31","1999-12-31 00:00:00","1969-12-31 23:59:59.8","1969-12-31 23:59:59.95","1970-01-01 00:00:00","1999-12-31 23:59:59.999"]
[3,null,null,null,null,null,null,null,null]
[4,null,null,"1970-01-01","1970-01-01 00:00:00","1970-01-01 00:00:00","1970-01-01 00:00:00","1970-01-01 00:00:00","1970-01-01 00:00:00"]
[5,null,null,"2023-01-01","2023-01-01 00:00:00","1970-01-01 00:01:10","1970-01-01 00:00:02.5","1970-01-01 00:00:00.001","2023-01-01 00:00:00.000001"]
[6,null,null,"1969-12-31","1969-12-31 00:00:00","1970-01-01 00:00:00.1","1970-01-01 00:00:12.34","1970-01-01 00:00:00.001","1969-12-31 23:59:59.5"]
[7,null,null,"2021-01-03","2020-12-31 00:00:00","1970-01-01 00:00:00.003","1969-12-31 23:59:56.5",null,"2021-01-03 08:05:09"]
[8,null,null,null,null,null,null,"1970-01-01 00:00:00",null]
[9,"2024-03-15","2024-03-15 00:00:00","2038-01-19","1900-03-01 00:00:00","1970-01-01 00:00:00.015","1970-01-01 00:16:39.99","1970-01-01 00:00:00.001","2038-01-19 03:14:08"]

SELECT CAST('+5' AS int), CAST('-' AS int), CAST('.' AS int), CAST('.5' AS int), CAST('-.5' AS int),
  CAST('1.' AS int), CAST('1.2.3' AS int), CAST('1,000' AS int), CAST('0x10' AS int), CAST('1e2' AS int),
  CAST('2147483648' AS int), CAST('-2147483648' AS int), CAST('１' AS int), CAST('5\t' AS int), CAST('--5' AS int)
----
int, int, int, int, int, int, int, int, int, int, int, int, int, int, int
[5,null,null,0,0,1,null,null,null,null,null,-2147483648,null,5,null]

SELECT CAST('1d' AS double), CAST('1.5F' AS double), CAST(' 1 ' AS double), CAST('1e' AS double),
  CAST('.e1' AS double), CAST('.5' AS double), CAST('5.' AS double), CAST('NaN' AS double),
  CAST('nan' AS double), CAST('Infinity' AS double), CAST('-Infinity' AS double), CAST('inf' AS double),
  CAST('1e999' AS double), CAST('0x1p3' AS double), CAST('1_0' AS double), CAST('+1' AS double)
----
double, double, double, double, double, double, double, double, double, double, double, double, double, double, double, double
[1.0,1.5,1.0,null,null,0.5,5.0,"NaN",null,"Infinity","-Infinity",null,"Infinity",8.0,null,1.0]

SELECT CAST('1e2' AS decimal(10,2)), CAST('1E-2' AS decimal(10,2)), CAST('.5' AS decimal(10,2)),
  CAST('5.' AS decimal(10,2)), CAST('.' AS decimal(10,2)), CAST('-0.005' AS decimal(10,2)),
  CAST('+1' AS decimal(10,2)), CAST(' 1 ' AS decimal(10,2)), CAST('1e' AS decimal(10,2)),
  CAST('1d' AS decimal(10,2)), CAST('99999999.995' AS decimal(10,2)),
  CAST('0.00000000000000000000000000000000000000000001' AS decimal(10,2)), CAST('1e99' AS decimal(10,2)),
  CAST('-' AS decimal(10,2))
----
decimal(10,2), decimal(10,2), decimal(10,2), decimal(10,2), decimal(10,2), decimal(10,2), decimal(10,2), decimal(10,2), decimal(10,2), decimal(10,2), decimal(10,2), decimal(10,2), decimal(10,2), decimal(10,2)
[100.00,0.01,0.50,5.00,null,-0.01,1.00,1.00,null,null,null,0.00,null,null]

SELECT CAST('false' AS boolean), CAST('FALSE' AS boolean), CAST('Off' AS boolean), CAST('no' AS boolean),
  CAST('0' AS boolean), CAST('00' AS boolean), CAST('n' AS boolean), CAST(' ' AS boolean)
----
boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean
[false,false,false,false,false,true,true,true]

SELECT CAST('2024-2-3' AS date), CAST('2024-02-30' AS date), CAST('2024-13-01' AS date),
  CAST('2024-00-00' AS date), CAST('24-1-1' AS date), CAST('2024/01/01' AS date), CAST('20240101' AS date),
  CAST('2024-01-01 junk' AS date), CAST('2024-01-01T10:20:30' AS date), CAST('2024-01-01T10:20:30Z' AS date),
  CAST(' 2024-01-01 ' AS date), CAST('2024-01' AS date), CAST('2024-001-01' AS date)
----
date, date, date, date, date, date, date, date, date, date, date, date, date
["2024-02-03","2024-03-01","2025-01-01","2023-11-30","0024-01-01",null,null,"2024-01-01","2024-01-01",null,"2024-01-01",null,null]

SELECT CAST('2024-1-2 3:4:5' AS timestamp), CAST('2024-01-02 25:61:61' AS timestamp),
  CAST('2024-01-02 03:04' AS timestamp), CAST('2024-01-02T03:04' AS timestamp),
  CAST('2024-01-02T03:04:05.5' AS timestamp), CAST('2024-01-02 03:04:05Z' AS timestamp),
  CAST('2024-01-02 03:04:05+08:00' AS timestamp), CAST('2024-01-02 03:04:05 Asia/Shanghai' AS timestamp),
  CAST('2024-01-02 03:04:05 +0800' AS timestamp), CAST('2024-01-02 03:04:05.' AS timestamp),
  CAST('2024-01-02  03:04:05' AS timestamp), CAST('2024-02-30T03:04:05' AS timestamp),
  CAST('2024-01-02T03:04:05+08:00' AS timestamp), CAST('2024-01-02 03:04:05 UTC' AS timestamp)
----
timestamp, timestamp, timestamp, timestamp, timestamp, timestamp, timestamp, timestamp, timestamp, timestamp, timestamp, timestamp, timestamp, timestamp
["2024-01-02 03:04:05","2024-01-03 02:02:01","2024-01-02 00:00:00","2024-01-02 03:04:00","2024-01-02 03:04:05.5","2024-01-02 03:04:05","2024-01-02 03:04:05","2024-01-02 03:04:05","2024-01-02 00:00:00","2024-01-02 00:00:00","2024-01-02 00:00:00",null,null,"2024-01-02 03:04:05"]

SELECT CAST(1e7 AS string), CAST(9999999D AS string), CAST(0.001D AS string), CAST(0.0001D AS string),
  CAST(1.5e300 AS string), CAST(100.0 AS string), CAST(1700000000.25D AS timestamp), CAST(-1.5D AS timestamp),
  CAST(1700000000000 AS timestamp)
----
string, string, string, string, string, string, timestamp, timestamp, timestamp
["1.0E7","9999999.0","0.001","1.0E-4","1.5E300","100","2023-11-14 22:13:20.25","1969-12-31 23:59:58.5","2023-11-14 22:13:20"]

SELECT CAST(ints AS string) FROM awkward
----
refused
-- ClassCastException org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo cannot be cast to org.apache.hadoop.hive.serde

SELECT CAST(i AS date) FROM awkward
----
refused
-- SemanticException Line 0:-1 Wrong arguments 'i': CAST as DATE only allows date,string, or timestamp types

SELECT CAST(i AS binary) FROM awkward
----
refused
-- SemanticException Line 0:-1 Wrong arguments 'i': Only string, char, varchar or binary data can be cast into binary da

SELECT CAST(bin AS int) FROM awkward
----
refused
-- SemanticException Line 0:-1 Wrong arguments 'bin': No matching method for class org.apache.hadoop.hive.ql.udf.UDFToIn

-- differs: Java 8 does not always print the fewest digits.
SELECT CAST(2e23 AS string)
----
string
["1.9999999999999998E23"]
---- ours
string
["2.0E23"]

-- differs: Timestamps are held in microseconds.
SELECT CAST(CAST('2024-01-01 00:00:00.123456789' AS timestamp) AS string)
----
string
["2024-01-01 00:00:00.123456789"]
---- ours
string
["2024-01-01 00:00:00.123456"]

-- Hive hands a decimal to these as a decimal(38,18).
SELECT id, CAST(wide / 7 AS string), CAST(1 / wide AS double), sqrt(wide), wide > 1e0, wide = id * 1D,
  de = '12.340', de < 2.501D, de IN ('2.5', '0'), pow(wide, 2), if(bo, wide, d), concat(wide)
FROM awkward
----
int, string, double, double, boolean, boolean, boolean, boolean, boolean, double, double, string
[1,"0.2142857143",0.6666666666666666,1.224744871391589,true,false,true,false,false,2.25,1.5,"1.5"]
[10,null,0.0,null,true,null,false,false,false,9.999999999999999E55,1.0E28,"9999999999999999999999999999.9999999999"]
[11,null,0.0,null,false,null,false,true,false,9.999999999999999E55,-1.7976931348623157E308,"-9999999999999999999999999999.9999999999"]
[12,"0.0476190476",3.0000000003,0.5773502691607583,false,false,false,true,false,0.11111111108888888,"NaN","0.3333333333"]
[2,"-0.2857142857",-0.499999999975,null,false,false,false,true,false,4.0000000004,-7.5,"-2.0000000001"]
[3,null,null,null,null,null,null,null,null,null,null,null]
[4,"0",null,0.0,false,false,false,true,true,0.0,0.0,"0"]
[5,"1763668414462081127.160493827",0.0,3.513641828820144E9,true,false,false,true,true,1.5241578753238834E38,1.2345678901234567E19,"12345678901234567890.123456789"]
[6,"0",1.0E10,1.0E-5,false,false,true,false,false,1.0000000000000001E-20,1.0E-10,"0.0000000001"]
[7,null,null,null,null,null,false,true,false,null,-2.5,null]
[8,"14.2857142857",0.01,10.0,true,false,null,null,null,10000.0,null,"100"]
[9,"-0.0714285714",-2.0,null,false,false,false,false,false,0.25,-0.5,"-0.5"]
