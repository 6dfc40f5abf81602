SELECT id, year(dt), quarter(dt), month(ts), day(ts), dayofmonth(dt), hour(ts), minute(ts), second(ts), hour(dt),
  weekofyear(dt), weekofyear(ts), dayofweek(dt), year(num), hour(num), extract(year FROM ts),
  extract(week FROM dt), extract(dayofweek FROM ts), year(s)
FROM awkward WHERE id != 11
----
int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int
[1,2024,1,2,29,29,13,45,30,0,9,9,5,null,null,2024,9,5,null]
[10,9999,4,12,31,31,23,59,59,0,52,52,6,null,null,9999,52,6,null]
[12,2000,1,2,29,29,12,0,0,0,9,9,3,null,null,2000,9,3,null]
[2,1999,4,12,31,31,23,59,59,0,52,52,6,null,null,1999,52,6,null]
[3,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]
[4,1970,1,1,1,1,0,0,0,0,1,1,5,null,null,1970,1,5,null]
[5,2023,1,1,1,1,0,0,0,0,52,52,1,null,null,2023,52,1,null]
[6,1969,4,12,31,31,23,59,59,0,1,1,4,null,null,1969,1,4,null]
[7,2020,4,1,3,31,8,5,9,0,53,53,5,null,null,2021,53,1,null]
[8,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]
[9,1900,1,1,19,1,3,14,8,0,9,3,5,2024,0,2038,9,3,null]

SELECT id, to_date(ts), to_date(dt), to_date(num), date(ts), date(num), to_date('2024-01-02T03:04:05'),
  year('2024-01-02T03:04:05'), hour('2024-01-02T03:04:05'), hour('03:04:05'), month('2024-13-01')
FROM awkward
----
int, date, date, date, date, date, date, int, int, int, int
[1,"2024-02-29","2024-02-29",null,"2024-02-29",null,null,2024,3,null,1]
[10,"9999-12-31","9999-12-31",null,"9999-12-31",null,null,2024,3,null,1]
[11,"0001-01-01","0001-01-01",null,"0001-01-01",null,null,2024,3,null,1]
[12,"2000-02-29","2000-02-29",null,"2000-02-29",null,null,2024,3,null,1]
[2,"1999-12-31","1999-12-31",null,"1999-12-31",null,null,2024,3,null,1]
[3,null,null,null,null,null,null,2024,3,null,1]
[4,"1970-01-01","1970-01-01",null,"1970-01-01",null,null,2024,3,null,1]
[5,"2023-01-01","2023-01-01",null,"2023-01-01",null,null,2024,3,null,1]
[6,"1969-12-31","1969-12-31",null,"1969-12-31",null,null,2024,3,null,1]
[7,"2021-01-03","2020-12-31",null,"2021-01-03",null,null,2024,3,null,1]
[8,null,null,null,null,null,null,2024,3,null,1]
[9,"2038-01-19","1900-03-01","2024-03-15","2038-01-19","2024-03-15",null,2024,3,null,1]

SELECT id, date_add(dt, 1), date_add(ts, ti), date_sub(dt, si), date_add(num, -366), datediff(dt, ts),
  datediff(ts, '2000-01-01'), datediff(num, dt), add_months(dt, 1), add_months(ts, -13), add_months(dt, ti),
  add_months(ts, 2, 'yyyy-MM-dd HH:mm'), months_between(dt, ts), months_between(ts, '2020-04-30'),
  months_between(ts, '2020-04-15 12:00:00', false)
FROM awkward WHERE id NOT IN (10, 11)
----
int, date, date, date, date, int, int, int, string, string, string, string, double, double, double
[1,"2024-03-01","2024-03-01","2024-02-19",null,0,8825,null,"2024-03-31","2023-01-31","2024-03-31","2024-04-30 13:45",0.0,46.0,46.45397625448029]
[12,"2000-03-01",null,null,null,0,59,null,"2000-03-31","1999-01-31",null,"2000-04-30 12:00",0.0,-242.0,-241.5483870967742]
[2,"2000-01-01","1999-12-29","2000-01-20",null,0,-1,null,"2000-01-31","1998-11-30","1999-10-31","2000-02-29 23:59",0.0,-244.0,-243.4677423088411]
[3,null,null,null,null,null,null,null,null,null,null,null,null,null,null]
[4,"1970-01-02","1970-01-01","1970-01-01",null,0,-10957,null,"1970-02-01","1968-12-01","1970-01-01","1970-03-01 00:00",0.0,-603.93548387,-603.4677419354839]
[5,"2023-01-02","2023-01-08","2022-03-07",null,0,8401,null,"2023-02-01","2021-12-01","2023-08-01","2023-03-01 00:00",0.0,32.06451613,32.53225806451613]
[6,"1970-01-01","1970-01-07","1969-03-06",null,0,-10958,null,"1970-01-31","1968-11-30","1970-07-31","1970-02-28 23:59",0.0,-604.0,-603.4677423088411]
[7,"2021-01-01","2021-01-02",null,null,-3,7673,null,"2021-01-31","2019-12-03","2020-11-30","2021-03-03 08:05",-0.10764225,8.13990031,8.607642249103943]
[8,null,null,null,null,null,null,null,null,null,null,null,null,null,null]
[9,"1900-03-02","2038-01-24","1900-03-06","2023-03-15",-50363,13898,45305,"1900-04-01","2036-12-19","1900-08-01","2038-03-19 03:14",-1654.58499403,212.64951016,213.1172520908005]

SELECT id, last_day(dt), last_day(ts), last_day(num), next_day(dt, 'TH'), next_day(ts, 'sunday'),
  next_day(dt, 'Fri'), next_day(dt, s), trunc(dt, 'MM'), trunc(ts, 'YEAR'), trunc(dt, 'Q'), trunc(dt, 'mm'),
  trunc(dt, 'DD')
FROM awkward WHERE id NOT IN (10, 11)
----
int, string, string, string, string, string, string, string, string, string, string, string, string
[1,"2024-02-29","2024-02-29",null,"2024-03-07","2024-03-03","2024-03-01",null,"2024-02-01","2024-01-01","2024-01-01",null,null]
[12,"2000-02-29","2000-02-29",null,"2000-03-02","2000-03-05","2000-03-03",null,"2000-02-01","2000-01-01","2000-01-01",null,null]
[2,"1999-12-31","1999-12-31",null,"2000-01-06","2000-01-02","2000-01-07",null,"1999-12-01","1999-01-01","1999-10-01",null,null]
[3,null,null,null,null,null,null,null,null,null,null,null,null]
[4,"1970-01-31","1970-01-31",null,"1970-01-08","1970-01-04","1970-01-02",null,"1970-01-01","1970-01-01","1970-01-01",null,null]
[5,"2023-01-31","2023-01-31",null,"2023-01-05","2023-01-08","2023-01-06",null,"2023-01-01","2023-01-01","2023-01-01",null,null]
[6,"1969-12-31","1969-12-31",null,"1970-01-01","1970-01-04","1970-01-02",null,"1969-12-01","1969-01-01","1969-10-01",null,null]
[7,"2020-12-31","2021-01-31",null,"2021-01-07","2021-01-10","2021-01-01",null,"2020-12-01","2021-01-01","2020-10-01",null,null]
[8,null,null,null,null,null,null,null,null,null,null,null,null]
[9,"1900-03-31","2038-01-31","2024-03-31","1900-03-08","2038-01-24","1900-03-02",null,"1900-03-01","2038-01-01","1900-01-01",null,null]

SELECT id, dt + INTERVAL 1 DAY, ts - INTERVAL 90 MINUTES, dt + INTERVAL 1 MONTH, ts + INTERVAL '1' YEAR,
  INTERVAL 2 HOURS + ts, dt - INTERVAL '1-2' YEAR TO MONTH, ts + INTERVAL '1 2:3:4.5' DAY TO SECOND,
  ts + INTERVAL (ti) DAY, ts + INTERVAL '-1.5' SECOND, dt + INTERVAL 1.5 SECOND
FROM awkward WHERE id NOT IN (10, 11)
----
int, timestamp, timestamp, date, timestamp, timestamp, date, timestamp, timestamp, timestamp, timestamp
[1,"2024-03-01 00:00:00","2024-02-29 12:15:30","2024-03-29","2025-02-28 13:45:30","2024-02-29 15:45:30","2022-12-29","2024-03-01 15:48:34.5","2024-03-01 13:45:30","2024-02-29 13:45:28.5","2024-02-29 00:00:01.5"]
[12,"2000-03-01 00:00:00","2000-02-29 10:30:00.123456","2000-03-29","2001-02-28 12:00:00.123456","2000-02-29 14:00:00.123456","1998-12-29","2000-03-01 14:03:04.623456",null,"2000-02-29 11:59:58.623456","2000-02-29 00:00:01.5"]
[2,"2000-01-01 00:00:00","1999-12-31 22:29:59.999","2000-01-31","2000-12-31 23:59:59.999","2000-01-01 01:59:59.999","1998-10-31","2000-01-02 02:03:04.499","1999-12-29 23:59:59.999","1999-12-31 23:59:58.499","1999-12-31 00:00:01.5"]
[3,null,null,null,null,null,null,null,null,null,null]
[4,"1970-01-02 00:00:00","1969-12-31 22:30:00","1970-02-01","1971-01-01 00:00:00","1970-01-01 02:00:00","1968-11-01","1970-01-02 02:03:04.5","1970-01-01 00:00:00","1969-12-31 23:59:58.5","1970-01-01 00:00:01.5"]
[5,"2023-01-02 00:00:00","2022-12-31 22:30:00.000001","2023-02-01","2024-01-01 00:00:00.000001","2023-01-01 02:00:00.000001","2021-11-01","2023-01-02 02:03:04.500001","2023-01-08 00:00:00.000001","2022-12-31 23:59:58.500001","2023-01-01 00:00:01.5"]
[6,"1970-01-01 00:00:00","1969-12-31 22:29:59.5","1970-01-31","1970-12-31 23:59:59.5","1970-01-01 01:59:59.5","1968-10-31","1970-01-02 02:03:04","1970-01-07 23:59:59.5","1969-12-31 23:59:58","1969-12-31 00:00:01.5"]
[7,"2021-01-01 00:00:00","2021-01-03 06:35:09","2021-01-31","2022-01-03 08:05:09","2021-01-03 10:05:09","2019-10-31","2021-01-04 10:08:13.5","2021-01-02 08:05:09","2021-01-03 08:05:07.5","2020-12-31 00:00:01.5"]
[8,null,null,null,null,null,null,null,null,null,null]
[9,"1900-03-02 00:00:00","2038-01-19 01:44:08","1900-04-01","2039-01-19 03:14:08","2038-01-19 05:14:08","1899-01-01","2038-01-20 05:17:12.5","2038-01-24 03:14:08","2038-01-19 03:14:06.5","1900-03-01 00:00:01.5"]

SELECT id, date_format(ts, 'yyyy-MM-dd HH:mm:ss.SSS'), date_format(dt, 'yy/M/d'), date_format(ts, 'EEE, MMM d'),
  date_format(ts, 'EEEE MMMM u'), date_format(dt, 'YYYY w W D F'), date_format(ts, 'h K k a'),
  date_format(ts, 'yyyy年MM月dd日'), date_format(ts, "'at' HH''mm G z Z X"), date_format(num, 'yyyyMMdd'),
  date_format(ts, ''), date_format(ts, 'yyyyy S')
FROM awkward WHERE id != 11
----
int, string, string, string, string, string, string, string, string, string, string, string
[1,"2024-02-29 13:45:30.000","24/2/29","Thu, Feb 29","Thursday February 4","2024 9 5 60 5","1 1 13 PM","2024年02月29日","at 13'45 AD UTC +0000 Z",null,"","02024 0"]
[10,"9999-12-31 23:59:59.999","99/12/31","Fri, Dec 31","Friday December 5","10000 1 5 365 5","11 11 23 PM","9999年12月31日","at 23'59 AD UTC +0000 Z",null,"","09999 999"]
[12,"2000-02-29 12:00:00.123","00/2/29","Tue, Feb 29","Tuesday February 2","2000 10 5 60 5","12 0 12 PM","2000年02月29日","at 12'00 AD UTC +0000 Z",null,"","02000 123"]
[2,"1999-12-31 23:59:59.999","99/12/31","Fri, Dec 31","Friday December 5","2000 1 5 365 5","11 11 23 PM","1999年12月31日","at 23'59 AD UTC +0000 Z",null,"","01999 999"]
[3,null,null,null,null,null,null,null,null,null,null,null]
[4,"1970-01-01 00:00:00.000","70/1/1","Thu, Jan 1","Thursday January 4","1970 1 1 1 1","12 0 24 AM","1970年01月01日","at 00'00 AD UTC +0000 Z",null,"","01970 0"]
[5,"2023-01-01 00:00:00.000","23/1/1","Sun, Jan 1","Sunday January 7","2023 1 1 1 1","12 0 24 AM","2023年01月01日","at 00'00 AD UTC +0000 Z",null,"","02023 0"]
[6,"1969-12-31 23:59:59.500","69/12/31","Wed, Dec 31","Wednesday December 3","1970 1 5 365 5","11 11 23 PM","1969年12月31日","at 23'59 AD UTC +0000 Z",null,"","01969 500"]
[7,"2021-01-03 08:05:09.000","20/12/31","Sun, Jan 3","Sunday January 7","2021 1 5 366 5","8 8 8 AM","2021年01月03日","at 08'05 AD UTC +0000 Z",null,"","02021 0"]
[8,null,null,null,null,null,null,null,null,null,null,null]
[9,"2038-01-19 03:14:08.000","00/3/1","Tue, Jan 19","Tuesday January 2","1900 9 1 60 1","3 3 3 AM","2038年01月19日","at 03'14 AD UTC +0000 Z","20240315","","02038 0"]

SELECT id, from_unixtime(i), from_unixtime(i, 'yyyy-MM-dd HH'), from_unixtime(1700000000L, 'yyyyMMdd'),
  unix_timestamp(ts), unix_timestamp(dt), unix_timestamp(CAST(ts AS string)), unix_timestamp(num),
  unix_timestamp(num, 'yyyy-MM-dd'), to_unix_timestamp(ts), unix_timestamp(ts, 'yyyy')
FROM awkward WHERE id != 11
----
int, string, string, string, bigint, bigint, bigint, bigint, bigint, bigint, bigint
[1,"1970-01-01 00:01:40","1970-01-01 00","20231114",1709214330,1709164800,1709214330,null,null,1709214330,1709214330]
[10,"2038-01-19 03:14:07","2038-01-19 03","20231114",253402300799,253402214400,253402300799,null,null,253402300799,253402300799]
[12,null,null,"20231114",951825600,951782400,951825600,null,null,951825600,951825600]
[2,"1969-12-31 23:56:40","1969-12-31 23","20231114",946684799,946598400,946684799,null,null,946684799,946684799]
[3,null,null,"20231114",null,null,null,null,null,null,null]
[4,"1970-01-01 00:00:00","1970-01-01 00","20231114",0,0,0,null,null,0,0]
[5,"1970-01-01 19:26:40","1970-01-01 19","20231114",1672531200,1672531200,1672531200,null,null,1672531200,1672531200]
[6,"1970-01-01 00:01:40","1970-01-01 00","20231114",-1,-86400,-1,null,null,-1,-1]
[7,"1970-01-01 00:00:03","1970-01-01 00","20231114",1609661109,1609372800,1609661109,null,null,1609661109,1609661109]
[8,null,null,"20231114",null,null,null,null,null,null,null]
[9,"1970-01-01 00:00:15","1970-01-01 00","20231114",2147483648,-2203891200,2147483648,null,1710460800,2147483648,2147483648]

SELECT unix_timestamp('20240315', 'yyyyMMdd'), unix_timestamp('2024-3-5 1:2:3 x', 'yyyy-MM-dd HH:mm:ss'),
  unix_timestamp('2024-14-35', 'yyyy-MM-dd'),
  unix_timestamp('15/Mar/2024:10:20:30 +0800', 'dd/MMM/yyyy:HH:mm:ss Z'), unix_timestamp('12:30 AM', 'hh:mm a'),
  unix_timestamp('1:30 pm', 'h:mm a'), unix_timestamp('12:00', 'hh:mm'), unix_timestamp('3/5/24', 'M/d/yy'),
  unix_timestamp('3/5/99', 'M/d/yy'), unix_timestamp('3/5/2024', 'M/d/yy'),
  unix_timestamp('2019-05-05', 'YYYY-MM-dd'),
  unix_timestamp('2024-03-15T10:20:30.999Z', 'yyyy-MM-dd\'T\'HH:mm:ss.SSSX'),
  unix_timestamp('2024-03-15T10:20:30-05:30', 'yyyy-MM-dd\'T\'HH:mm:ssXXX'),
  unix_timestamp('Fri March 15 10:20:30 CST 2024', 'EEE MMM dd HH:mm:ss zzz yyyy'),
  unix_timestamp('2024年3月5日', 'yyyy年MM月dd日'), unix_timestamp('2024-03-15', 'yyyyMMdd'),
  unix_timestamp('2024 075', 'yyyy DDD'), unix_timestamp('2024/03/15', 'yyyy-MM-dd'),
  unix_timestamp('2024- 3-15', 'yyyy-MM-dd'), unix_timestamp('10 GMT+08:00', 'HH z'),
  unix_timestamp('1969-12-31 23:59:59.5', 'yyyy-MM-dd HH:mm:ss.S')
----
bigint, bigint, bigint, bigint, bigint, bigint, bigint, bigint, bigint, bigint, bigint, bigint, bigint, bigint, bigint, bigint, bigint, bigint, bigint, bigint, bigint
[1710460800,1709600523,1741305600,1710469230,1800,48600,0,1709596800,920592000,1709596800,1546128000,1710498030,1710517830,1710519630,1709596800,1701561600,1710460800,null,1710460800,7200,0]

SELECT id, from_utc_timestamp(ts, 'GMT+08:00'), to_utc_timestamp(ts, 'GMT-3:30'),
  from_utc_timestamp(ts, 'America/New_York'), to_utc_timestamp(dt, 'Asia/Shanghai'),
  from_utc_timestamp(ts, 'PST'), from_utc_timestamp(ts, 'UTC+8'), from_utc_timestamp(ts, concat('GMT+', id)),
  to_utc_timestamp(ts, s), from_utc_timestamp(i, 'GMT+0530'), from_utc_timestamp(num, 'CTT')
FROM awkward WHERE id NOT IN (9, 10, 11)
----
int, timestamp, timestamp, timestamp, timestamp, timestamp, timestamp, timestamp, timestamp, timestamp, timestamp
[1,"2024-02-29 21:45:30","2024-02-29 17:15:30","2024-02-29 08:45:30","2024-02-28 16:00:00","2024-02-29 05:45:30","2024-02-29 13:45:30","2024-02-29 14:45:30","2024-02-29 13:45:30","1970-01-01 05:30:00.1",null]
[12,"2000-02-29 20:00:00.123456","2000-02-29 15:30:00.123456","2000-02-29 07:00:00.123456","2000-02-28 16:00:00","2000-02-29 04:00:00.123456","2000-02-29 12:00:00.123456","2000-03-01 00:00:00.123456","2000-02-29 12:00:00.123456",null,null]
[2,"2000-01-01 07:59:59.999","2000-01-01 03:29:59.999","1999-12-31 18:59:59.999","1999-12-30 16:00:00","1999-12-31 15:59:59.999","1999-12-31 23:59:59.999","2000-01-01 01:59:59.999","1999-12-31 23:59:59.999","1970-01-01 05:29:59.8",null]
[3,null,null,null,null,null,null,null,null,null,null]
[4,"1970-01-01 08:00:00","1970-01-01 03:30:00","1969-12-31 19:00:00","1969-12-31 16:00:00","1969-12-31 16:00:00","1970-01-01 00:00:00","1970-01-01 04:00:00","1970-01-01 00:00:00","1970-01-01 05:30:00",null]
[5,"2023-01-01 08:00:00.000001","2023-01-01 03:30:00.000001","2022-12-31 19:00:00.000001","2022-12-31 16:00:00","2022-12-31 16:00:00.000001","2023-01-01 00:00:00.000001","2023-01-01 05:00:00.000001","2023-01-01 00:00:00.000001","1970-01-01 05:31:10",null]
[6,"1970-01-01 07:59:59.5","1970-01-01 03:29:59.5","1969-12-31 18:59:59.5","1969-12-30 16:00:00","1969-12-31 15:59:59.5","1969-12-31 23:59:59.5","1970-01-01 05:59:59.5","1969-12-31 23:59:59.5","1970-01-01 05:30:00.1",null]
[7,"2021-01-03 16:05:09","2021-01-03 11:35:09","2021-01-03 03:05:09","2020-12-30 16:00:00","2021-01-03 00:05:09","2021-01-03 08:05:09","2021-01-03 15:05:09","2021-01-03 08:05:09","1970-01-01 05:30:00.003",null]
[8,null,null,null,null,null,null,null,null,null,null]

-- The clocks skip an hour, and show another twice.
SELECT to_utc_timestamp('2024-03-10 02:30:00', 'America/New_York'),
  to_utc_timestamp('2024-11-03 01:30:00', 'America/New_York'),
  to_utc_timestamp('2024-11-03 02:30:00', 'America/New_York')
----
timestamp, timestamp, timestamp
["2024-03-10 07:30:00","2024-11-03 05:30:00","2024-11-03 07:30:00"]

SELECT current_date > DATE '2020-01-01', current_timestamp > '2020-01-01', unix_timestamp() > 1600000000,
  datediff(current_date, current_date)
----
boolean, boolean, boolean, int
[true,true,true,0]

SELECT year(i) FROM awkward
----
refused
-- SemanticException [Error 10016]: Line 1:12 Argument type mismatch 'i': year does not take INT type

SELECT date_add(dt, bi) FROM awkward
----
refused
-- SemanticException [Error 10014]: Line 1:7 Wrong arguments 'bi': DATE_ADD() only takes TINYINT/SMALLINT/INT types as s

SELECT from_unixtime(s) FROM awkward
----
refused
-- SemanticException [Error 10014]: Line 1:7 Wrong arguments 's': No matching method for class org.apache.hadoop.hive.ql

SELECT from_unixtime(i, 'q') FROM awkward
----
refused
-- Unable to execute method public org.apache.hadoop.io.Text org.apache.hadoop.hive.ql.udf.UDFFromUnixTime.evaluate(org.

SELECT s + INTERVAL 1 DAY FROM awkward
----
refused
-- SemanticException [Error 10014]: Line 1:7 Wrong arguments '1': No matching method for class org.apache.hadoop.hive.ql

SELECT weekofyear('2024-01-02T03:04:05'), dayofweek('2024-01-02T03:04:05'), date_add('2024-01-02T03:04:05', 1),
  datediff('2024-01-02T03:04:05', '2024-01-01')
----
int, int, date, int
[1,null,null,1]

-- differs: Hive takes some functions through the Julian calendar before 1582.
SELECT day('1500-01-01')
----
int
[23]
---- ours
int
[1]

-- differs: The calendar ends with 9999.
SELECT CAST(date_add('9999-12-31', 1) AS string)
----
string
["+10000-01-01"]
---- ours
string
[null]
