-- NULL is one value.
SELECT DISTINCT g FROM awkward
----
string
[""]
["a"]
["b"]
["max"]
["min"]
["odd"]
["中"]
[null]

-- Several columns.
SELECT DISTINCT bo, ti, de, c, bin FROM awkward
----
boolean, tinyint, decimal(10,2), char(5), binary
[false,-128,-99999999.99,"!","AA=="]
[false,-2,-0.05,"abcde","AP8="]
[false,0,0.00,"",""]
[false,100,null,"ab","aGk="]
[null,-1,-3.50," a",null]
[null,null,0.01,null,null]
[null,null,null,null,null]
[true,1,12.34,"ab","aGk="]
[true,127,99999999.99,"zzzzz","////"]
[true,5,999.99,"AB","YQ=="]
[true,7,12.34,"😀","8J+YgA=="]
[true,7,2.50,"中文","5Lit"]

-- Every column.
SELECT DISTINCT * FROM visits WHERE uid = 'u2'
----
string, string, string, int, string
["u2","2024-02-28","http://shop.example/home",5,"{\"os\":\"android\",\"tags\":[\"a\",\"b\"]}"]
["u2","2024-03-01","http://shop.example/item?id=9",61,"{}"]
["u2","2024-03-02","not a url",30,"{broken"]

-- Expressions, in order and limited.
SELECT DISTINCT year(hiredate) AS y, sal > 3000 AS high FROM emp ORDER BY y DESC, high LIMIT 5
----
int, boolean
[2022,false]
[2021,false]
[2020,true]
[2019,false]
[2018,true]

-- Brackets do not make DISTINCT a function.
SELECT DISTINCT(sex), class FROM student
----
string, string
["女","A"]
["女","B"]
["女","C"]
["男","A"]
["男","B"]
["男",null]

-- Arrays.
SELECT DISTINCT ints FROM awkward WHERE id < 10
----
array<int>
[[-1,0]]
[[1,2,3]]
[[3,1,2,1]]
[[7]]
[[]]
[[null,5]]
[null]

-- A constant.
SELECT DISTINCT 1, 'a' FROM student
----
int, string
[1,"a"]

-- Counted from outside.
SELECT count(*), count(customer) FROM (SELECT DISTINCT customer, product FROM orders) t
----
bigint, bigint
[7,6]
