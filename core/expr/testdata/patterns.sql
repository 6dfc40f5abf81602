SELECT id, s LIKE 'h%', s LIKE '%d', s LIKE '%l%', s LIKE 'a_b', s LIKE '%', s LIKE '', s LIKE '_',
  s NOT LIKE '%\\%\\_', s LIKE 'a%e%', s LIKE '数_仓%', s LIKE g, i LIKE '1%', c LIKE 'ab', s LIKE '%\\\\e%',
  dt LIKE '20%', s LIKE '.*'
FROM awkward
----
int, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean
[1,true,false,true,false,true,false,false,true,false,false,false,true,true,false,true,false]
[10,false,false,false,false,true,false,false,true,false,false,false,false,false,false,false,false]
[11,false,false,false,false,true,false,true,true,false,false,false,false,false,false,false,false]
[12,false,false,false,false,true,false,false,true,false,false,false,null,null,false,true,false]
[2,false,true,true,false,true,false,false,true,false,false,false,false,false,false,false,false]
[3,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]
[4,false,false,false,false,true,true,false,true,false,false,false,false,false,false,false,false]
[5,false,false,false,false,true,false,false,true,false,true,false,false,false,false,true,false]
[6,false,false,false,true,true,false,false,true,false,false,false,true,false,false,false,false]
[7,false,false,false,false,true,false,false,true,false,false,false,false,false,false,true,false]
[8,false,false,false,false,true,false,false,false,false,false,false,null,true,false,null,false]
[9,false,false,false,false,true,false,true,true,false,false,null,true,false,false,false,false]

SELECT id, s RLIKE 'l+o', s REGEXP '^[a-z]+$', s RLIKE '', s RLIKE '[\\u4e00-\\u9fa5]', s RLIKE '\\s',
  s RLIKE '(?i)HELLO', s RLIKE '^a.b$', s RLIKE '\\p{Upper}', s RLIKE '\\p{IsHan}', s NOT RLIKE g,
  num RLIKE '^-?\\d+\\z', s RLIKE '\\Q%_\\E', s RLIKE '[^\\s\\w]', s RLIKE '\\bWorld'
FROM awkward
----
int, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean, boolean
[1,true,true,false,false,false,true,false,false,false,true,true,false,false,false]
[10,false,true,false,false,false,false,false,false,false,true,true,false,false,false]
[11,false,false,false,false,true,false,false,false,false,true,true,false,false,false]
[12,false,false,false,false,false,false,false,true,false,true,false,false,false,false]
[2,true,false,false,false,true,true,false,true,false,true,false,false,false,true]
[3,null,null,null,null,null,null,null,null,null,null,null,null,null,null]
[4,false,false,false,false,false,false,false,false,false,true,false,false,false,false]
[5,false,false,false,true,false,false,false,false,true,true,false,false,true,false]
[6,false,false,false,false,false,false,true,false,false,true,false,false,true,false]
[7,false,false,false,false,true,false,false,false,false,false,false,false,false,false]
[8,false,false,false,false,true,false,false,false,false,true,true,true,true,false]
[9,false,false,false,false,false,false,false,false,false,null,false,false,true,false]

SELECT id, regexp_replace(s, 'l+', '<$0>'), regexp_replace(s, '(\\w)(\\w)', '$2$1'),
  regexp_replace(s, '\\s+', ''), regexp_replace(num, '0*', '-'), regexp_replace(s, '.*', 'x'),
  regexp_replace(s, '^\\s+|\\s+$', ''), regexp_replace(s, 'o', '\\$'), regexp_replace(s, '(?<x>e)', '${x}1'),
  regexp_replace(s, '(e)', '$11'), regexp_replace(num, '-[0-9]+\\z', ''), regexp_replace(dt, '-', '')
FROM awkward
----
int, string, string, string, string, string, string, string, string, string, string, string
[1,"he<ll>o","ehllo","hello","-1-2-","xx","hello","hell$","he1llo","he1llo","12","20240229"]
[10,"zzz","zzz","zzz","-9-2-2-3-3-7-2--3-6-8-5-4-7-7-5-8--8-","xx","zzz","zzz","zzz","zzz","9223372036854775808","99991231"]
[11," "," ","","---2-1-4-7-4-8-3-6-4-9-","xx",""," "," "," ","","00010101"]
[12,"NULL","UNLL","NULL","-t-r-u-e-","xx","NULL","NULL","NULL","NULL","true","20000229"]
[2,"He<ll>o Wor<l>d","eHllo oWlrd","HelloWorld","---3-.-7-","xx","Hello World","Hell$ W$rld","He1llo World","He1llo World","-3.7","19991231"]
[3,null,null,null,null,null,null,null,null,null,null,null]
[4,"","","","-","x","","","","","","19700101"]
[5,"数据仓库","数据仓库","数据仓库","- -4-2- -","xx","数据仓库","数据仓库","数据仓库","数据仓库"," 42 ","20230101"]
[6,"a😀b","a😀b","a😀b","-1-e-3-","xx","a😀b","a😀b","a😀b","a😀b","1e3","19691231"]
[7,"  padded  ","  apddde  ","padded","-a-b-c-","xx","padded","  padded  ","  padde1d  ","  padde1d  ","abc","20201231"]
[8,"a,b;c\t\"d\"\n\\e'%_","a,b;c\t\"d\"\n\\e'%_","a,b;c\"d\"\\e'%_","--7-","xx\nxx","a,b;c\t\"d\"\n\\e'%_","a,b;c\t\"d\"\n\\e'%_","a,b;c\t\"d\"\n\\e1'%_","a,b;c\t\"d\"\n\\e1'%_","007",null]
[9,"ｚ","ｚ","ｚ","-2--2-4----3---1-5-","xx","ｚ","ｚ","ｚ","ｚ","2024-03","19000301"]

SELECT 'a\n' RLIKE 'a$', 'a\n' RLIKE 'a\\z', 'a\r\n' RLIKE 'a\\Z', 'a\rb' RLIKE 'a.b', 'a\nb' RLIKE '(?s)a.b',
  regexp_replace('a1\n', '\\d$', 'x'), regexp_replace('a\n', '$', 'x'), regexp_extract('ab\n', '(b$)', 1),
  regexp_replace('a，b', '\\，', ','), regexp_replace('a]', '[]]', ''), regexp_replace('a+', '\\++', ''),
  regexp_replace('a\nb', '(?m)^', '>')
----
boolean, boolean, boolean, boolean, boolean, string, string, string, string, string, string, string
[true,false,true,false,true,"ax\n","ax\nx","b","a,b","a","a",">a\n>b"]

SELECT id, regexp_extract(s, '(l+)(o)', 2), regexp_extract(s, '(\\w+)'), regexp_extract(s, '\\W', 0),
  regexp_extract(s, '(x)?e', 1), regexp_extract(ts, ' (\\d+)', 1), regexp_extract(s, '(.)$', 1)
FROM awkward
----
int, string, string, string, string, string, string
[1,"o","hello","",null,"13","o"]
[10,"","zzz","","","23","z"]
[11,"",""," ","","00"," "]
[12,"","NULL","","","12","L"]
[2,"o","Hello"," ",null,"23","d"]
[3,null,null,null,null,null,null]
[4,"","","","","00",""]
[5,"","","数","","00","库"]
[6,"","a","😀","","23","b"]
[7,"","padded"," ",null,"08"," "]
[8,"","a",",",null,null,"_"]
[9,"","","ｚ","","03","ｚ"]

SELECT id, split(s, 'l'), split(s, '\\s+'), split(g, ''), split(s, '[,;]'), split(dt, '-'), split(num, '.'),
  split(g, '|'), split(s, '^h'), split(s, 'o$'), split(num, '0*')
FROM awkward
----
int, array<string>, array<string>, array<string>, array<string>, array<string>, array<string>, array<string>, array<string>, array<string>, array<string>
[1,["he","","o"],["hello"],["a",""],["hello"],["2024","02","29"],["","",""],["a",""],["","ello"],["hell",""],["1","2",""]]
[10,["zzz"],["zzz"],["m","a","x",""],["zzz"],["9999","12","31"],["","","","","","","","","","","","","","","","","","","",""],["m","a","x",""],["zzz"],["zzz"],["9","2","2","3","3","7","2","","3","6","8","5","4","7","7","5","8","","8",""]]
[11,[" "],["",""],["m","i","n",""],[" "],["0001","01","01"],["","","","","","","","","","","",""],["m","i","n",""],[" "],[" "],["-","2","1","4","7","4","8","3","6","4","9",""]]
[12,["NULL"],["NULL"],["o","d","d",""],["NULL"],["2000","02","29"],["","","","",""],["o","d","d",""],["NULL"],["NULL"],["t","r","u","e",""]]
[2,["He","","o Wor","d"],["Hello","World"],["a",""],["Hello World"],["1999","12","31"],["","","","",""],["a",""],["Hello World"],["Hello World"],["-","3",".","7",""]]
[3,null,null,null,null,null,null,null,null,null,null]
[4,[""],[""],["b",""],[""],["1970","01","01"],[""],["b",""],[""],[""],[""]]
[5,["数据仓库"],["数据仓库"],["b",""],["数据仓库"],["2023","01","01"],["","","","",""],["b",""],["数据仓库"],["数据仓库"],[" ","4","2"," ",""]]
[6,["a😀b"],["a😀b"],["中",""],["a😀b"],["1969","12","31"],["","","",""],["中",""],["a😀b"],["a😀b"],["1","e","3",""]]
[7,["  padded  "],["","padded",""],["a",""],["  padded  "],["2020","12","31"],["","","",""],["a",""],["  padded  "],["  padded  "],["a","b","c",""]]
[8,["a,b;c\t\"d\"\n\\e'%_"],["a,b;c","\"d\"","\\e'%_"],[""],["a","b","c\t\"d\"\n\\e'%_"],null,["","","",""],[""],["a,b;c\t\"d\"\n\\e'%_"],["a,b;c\t\"d\"\n\\e'%_"],["","","7",""]]
[9,["ｚ"],["ｚ"],null,["ｚ"],["1900","03","01"],["","","","","","","","","","",""],null,["ｚ"],["ｚ"],["2","","2","4","-","","3","-","1","5",""]]

SELECT id, str_to_map(s), str_to_map(s, ' ', 'l'), str_to_map('a:1,b,a:2,,c:x:y,,'),
  str_to_map('a=1&b=2', '&', '='), str_to_map(num, '-')
FROM awkward
----
int, map<string,string>, map<string,string>, map<string,string>, map<string,string>, map<string,string>
[1,{"hello":null},{"he":"lo"},{"a":"2","b":null,"":null,"c":"x:y"},{"a":"1","b":"2"},{"12":null}]
[10,{"zzz":null},{"zzz":null},{"a":"2","b":null,"":null,"c":"x:y"},{"a":"1","b":"2"},{"9223372036854775808":null}]
[11,{" ":null},{},{"a":"2","b":null,"":null,"c":"x:y"},{"a":"1","b":"2"},{"":null,"2147483649":null}]
[12,{"NULL":null},{"NULL":null},{"a":"2","b":null,"":null,"c":"x:y"},{"a":"1","b":"2"},{"true":null}]
[2,{"Hello World":null},{"He":"lo","Wor":"d"},{"a":"2","b":null,"":null,"c":"x:y"},{"a":"1","b":"2"},{"":null,"3.7":null}]
[3,{},{},{"a":"2","b":null,"":null,"c":"x:y"},{"a":"1","b":"2"},{}]
[4,{"":null},{"":null},{"a":"2","b":null,"":null,"c":"x:y"},{"a":"1","b":"2"},{"":null}]
[5,{"数据仓库":null},{"数据仓库":null},{"a":"2","b":null,"":null,"c":"x:y"},{"a":"1","b":"2"},{" 42 ":null}]
[6,{"a😀b":null},{"a😀b":null},{"a":"2","b":null,"":null,"c":"x:y"},{"a":"1","b":"2"},{"1e3":null}]
[7,{"  padded  ":null},{"":null,"padded":null},{"a":"2","b":null,"":null,"c":"x:y"},{"a":"1","b":"2"},{"abc":null}]
[8,{"a":null,"b;c\t\"d\"\n\\e'%_":null},{"a,b;c\t\"d\"\n\\e'%_":null},{"a":"2","b":null,"":null,"c":"x:y"},{"a":"1","b":"2"},{"007":null}]
[9,{"ｚ":null},{"ｚ":null},{"a":"2","b":null,"":null,"c":"x:y"},{"a":"1","b":"2"},{"2024":null,"03":null,"15":null}]

SELECT parse_url('http://u:p@Host.org:80/a/b?x=1&y=&z#top', 'HOST'),
  parse_url('http://u:p@Host.org:80/a/b?x=1&y=&z#top', 'PATH'),
  parse_url('http://u:p@Host.org:80/a/b?x=1&y=&z#top', 'QUERY'),
  parse_url('http://u:p@Host.org:80/a/b?x=1&y=&z#top', 'REF'),
  parse_url('http://u:p@Host.org:80/a/b?x=1&y=&z#top', 'PROTOCOL'),
  parse_url('http://u:p@Host.org:80/a/b?x=1&y=&z#top', 'FILE'),
  parse_url('http://u:p@Host.org:80/a/b?x=1&y=&z#top', 'AUTHORITY'),
  parse_url('http://u:p@Host.org:80/a/b?x=1&y=&z#top', 'USERINFO'),
  parse_url('http://u:p@Host.org:80/a/b?x=1&y=&z#top', 'QUERY', 'y')
----
string, string, string, string, string, string, string, string, string
["Host.org","/a/b","x=1&y=&z","top","http","/a/b?x=1&y=&z","u:p@Host.org:80","u:p",""]

SELECT parse_url('https://a.org', 'HOST'), parse_url('https://a.org', 'PATH'),
  parse_url('https://a.org', 'QUERY'), parse_url('https://a.org', 'REF'), parse_url('https://a.org', 'PROTOCOL'),
  parse_url('https://a.org', 'FILE'), parse_url('https://a.org', 'AUTHORITY'),
  parse_url('https://a.org', 'USERINFO'), parse_url('https://a.org', 'QUERY', 'y')
----
string, string, string, string, string, string, string, string, string
["a.org","",null,null,"https","","a.org",null,null]

SELECT parse_url('HTTP://a.org?x=中', 'HOST'), parse_url('HTTP://a.org?x=中', 'PATH'),
  parse_url('HTTP://a.org?x=中', 'QUERY'), parse_url('HTTP://a.org?x=中', 'REF'),
  parse_url('HTTP://a.org?x=中', 'PROTOCOL'), parse_url('HTTP://a.org?x=中', 'FILE'),
  parse_url('HTTP://a.org?x=中', 'AUTHORITY'), parse_url('HTTP://a.org?x=中', 'USERINFO'),
  parse_url('HTTP://a.org?x=中', 'QUERY', 'y')
----
string, string, string, string, string, string, string, string, string
["a.org","","x=中",null,"http","?x=中","a.org",null,null]

SELECT parse_url('a.org/p', 'HOST'), parse_url('a.org/p', 'PATH'), parse_url('a.org/p', 'QUERY'),
  parse_url('a.org/p', 'REF'), parse_url('a.org/p', 'PROTOCOL'), parse_url('a.org/p', 'FILE'),
  parse_url('a.org/p', 'AUTHORITY'), parse_url('a.org/p', 'USERINFO'), parse_url('a.org/p', 'QUERY', 'y')
----
string, string, string, string, string, string, string, string, string
[null,null,null,null,null,null,null,null,null]

SELECT parse_url('hdfs://a/b', 'HOST'), parse_url('hdfs://a/b', 'PATH'), parse_url('hdfs://a/b', 'QUERY'),
  parse_url('hdfs://a/b', 'REF'), parse_url('hdfs://a/b', 'PROTOCOL'), parse_url('hdfs://a/b', 'FILE'),
  parse_url('hdfs://a/b', 'AUTHORITY'), parse_url('hdfs://a/b', 'USERINFO'),
  parse_url('hdfs://a/b', 'QUERY', 'y')
----
string, string, string, string, string, string, string, string, string
[null,null,null,null,null,null,null,null,null]

SELECT parse_url('http://a.org:x/', 'HOST'), parse_url('http://a.org:x/', 'PATH'),
  parse_url('http://a.org:x/', 'QUERY'), parse_url('http://a.org:x/', 'REF'),
  parse_url('http://a.org:x/', 'PROTOCOL'), parse_url('http://a.org:x/', 'FILE'),
  parse_url('http://a.org:x/', 'AUTHORITY'), parse_url('http://a.org:x/', 'USERINFO'),
  parse_url('http://a.org:x/', 'QUERY', 'y')
----
string, string, string, string, string, string, string, string, string
[null,null,null,null,null,null,null,null,null]

SELECT parse_url('http://[::1]:8/', 'HOST'), parse_url('http://[::1]:8/', 'PATH'),
  parse_url('http://[::1]:8/', 'QUERY'), parse_url('http://[::1]:8/', 'REF'),
  parse_url('http://[::1]:8/', 'PROTOCOL'), parse_url('http://[::1]:8/', 'FILE'),
  parse_url('http://[::1]:8/', 'AUTHORITY'), parse_url('http://[::1]:8/', 'USERINFO'),
  parse_url('http://[::1]:8/', 'QUERY', 'y')
----
string, string, string, string, string, string, string, string, string
["[::1]","/",null,null,"http","/","[::1]:8",null,null]

SELECT parse_url('file:///a', 'HOST'), parse_url('file:///a', 'PATH'), parse_url('file:///a', 'QUERY'),
  parse_url('file:///a', 'REF'), parse_url('file:///a', 'PROTOCOL'), parse_url('file:///a', 'FILE'),
  parse_url('file:///a', 'AUTHORITY'), parse_url('file:///a', 'USERINFO'), parse_url('file:///a', 'QUERY', 'y')
----
string, string, string, string, string, string, string, string, string
["","/a",null,null,"file","/a","",null,null]

SELECT parse_url('', 'HOST'), parse_url('', 'PATH'), parse_url('', 'QUERY'), parse_url('', 'REF'),
  parse_url('', 'PROTOCOL'), parse_url('', 'FILE'), parse_url('', 'AUTHORITY'), parse_url('', 'USERINFO'),
  parse_url('', 'QUERY', 'y')
----
string, string, string, string, string, string, string, string, string
[null,null,null,null,null,null,null,null,null]

SELECT id, parse_url(s, 'HOST'), parse_url(concat('http://a/?k=', s), 'QUERY', 'k'),
  parse_url('http://a/', 'host'), get_json_object(s, '$'), get_json_object(concat('{"a":"', s, '"}'), '$.a')
FROM awkward
----
int, string, string, string, string, string
[1,null,"hello",null,null,"hello"]
[10,null,"zzz",null,null,"zzz"]
[11,null,"",null,null," "]
[12,null,"NULL",null,null,"NULL"]
[2,null,"Hello World",null,null,"Hello World"]
[3,null,null,null,null,null]
[4,null,"",null,null,""]
[5,null,"数据仓库",null,null,"数据仓库"]
[6,null,"a😀b",null,null,"a😀b"]
[7,null,"  padded",null,null,"  padded  "]
[8,null,"a,b;c\t\"d\"\n\\e'%_",null,null,null]
[9,null,"ｚ",null,null,"ｚ"]

SELECT
  get_json_object('{"a":{"b":[1,2.50,"x",null,{"c":true}]},"n":null,"e":1e3,"s":"\\u4e2d\\n\\"","中":1,"l":[{"k":1},{"k":[2,3]},{"j":4}],"big":12345678901234567890}', '$'),
  get_json_object('{"a":{"b":[1,2.50,"x",null,{"c":true}]},"n":null,"e":1e3,"s":"\\u4e2d\\n\\"","中":1,"l":[{"k":1},{"k":[2,3]},{"j":4}],"big":12345678901234567890}', '$.a'),
  get_json_object('{"a":{"b":[1,2.50,"x",null,{"c":true}]},"n":null,"e":1e3,"s":"\\u4e2d\\n\\"","中":1,"l":[{"k":1},{"k":[2,3]},{"j":4}],"big":12345678901234567890}', '$.a.b[1]'),
  get_json_object('{"a":{"b":[1,2.50,"x",null,{"c":true}]},"n":null,"e":1e3,"s":"\\u4e2d\\n\\"","中":1,"l":[{"k":1},{"k":[2,3]},{"j":4}],"big":12345678901234567890}', '$.a.b[2]'),
  get_json_object('{"a":{"b":[1,2.50,"x",null,{"c":true}]},"n":null,"e":1e3,"s":"\\u4e2d\\n\\"","中":1,"l":[{"k":1},{"k":[2,3]},{"j":4}],"big":12345678901234567890}', '$.a.b[3]'),
  get_json_object('{"a":{"b":[1,2.50,"x",null,{"c":true}]},"n":null,"e":1e3,"s":"\\u4e2d\\n\\"","中":1,"l":[{"k":1},{"k":[2,3]},{"j":4}],"big":12345678901234567890}', '$.a.b[9]'),
  get_json_object('{"a":{"b":[1,2.50,"x",null,{"c":true}]},"n":null,"e":1e3,"s":"\\u4e2d\\n\\"","中":1,"l":[{"k":1},{"k":[2,3]},{"j":4}],"big":12345678901234567890}', '$.a.b[*]'),
  get_json_object('{"a":{"b":[1,2.50,"x",null,{"c":true}]},"n":null,"e":1e3,"s":"\\u4e2d\\n\\"","中":1,"l":[{"k":1},{"k":[2,3]},{"j":4}],"big":12345678901234567890}', '$.a.b[4].c'),
  get_json_object('{"a":{"b":[1,2.50,"x",null,{"c":true}]},"n":null,"e":1e3,"s":"\\u4e2d\\n\\"","中":1,"l":[{"k":1},{"k":[2,3]},{"j":4}],"big":12345678901234567890}', '$.n'),
  get_json_object('{"a":{"b":[1,2.50,"x",null,{"c":true}]},"n":null,"e":1e3,"s":"\\u4e2d\\n\\"","中":1,"l":[{"k":1},{"k":[2,3]},{"j":4}],"big":12345678901234567890}', '$.e'),
  get_json_object('{"a":{"b":[1,2.50,"x",null,{"c":true}]},"n":null,"e":1e3,"s":"\\u4e2d\\n\\"","中":1,"l":[{"k":1},{"k":[2,3]},{"j":4}],"big":12345678901234567890}', '$.s'),
  get_json_object('{"a":{"b":[1,2.50,"x",null,{"c":true}]},"n":null,"e":1e3,"s":"\\u4e2d\\n\\"","中":1,"l":[{"k":1},{"k":[2,3]},{"j":4}],"big":12345678901234567890}', '$.中'),
  get_json_object('{"a":{"b":[1,2.50,"x",null,{"c":true}]},"n":null,"e":1e3,"s":"\\u4e2d\\n\\"","中":1,"l":[{"k":1},{"k":[2,3]},{"j":4}],"big":12345678901234567890}', '$.l.k'),
  get_json_object('{"a":{"b":[1,2.50,"x",null,{"c":true}]},"n":null,"e":1e3,"s":"\\u4e2d\\n\\"","中":1,"l":[{"k":1},{"k":[2,3]},{"j":4}],"big":12345678901234567890}', '$.l[*].k'),
  get_json_object('{"a":{"b":[1,2.50,"x",null,{"c":true}]},"n":null,"e":1e3,"s":"\\u4e2d\\n\\"","中":1,"l":[{"k":1},{"k":[2,3]},{"j":4}],"big":12345678901234567890}', '$.big'),
  get_json_object('{"a":{"b":[1,2.50,"x",null,{"c":true}]},"n":null,"e":1e3,"s":"\\u4e2d\\n\\"","中":1,"l":[{"k":1},{"k":[2,3]},{"j":4}],"big":12345678901234567890}', '$.none'),
  get_json_object('{"a":{"b":[1,2.50,"x",null,{"c":true}]},"n":null,"e":1e3,"s":"\\u4e2d\\n\\"","中":1,"l":[{"k":1},{"k":[2,3]},{"j":4}],"big":12345678901234567890}', 'a'),
  get_json_object('{"a":{"b":[1,2.50,"x",null,{"c":true}]},"n":null,"e":1e3,"s":"\\u4e2d\\n\\"","中":1,"l":[{"k":1},{"k":[2,3]},{"j":4}],"big":12345678901234567890}', '$..a'),
  get_json_object('{"a":{"b":[1,2.50,"x",null,{"c":true}]},"n":null,"e":1e3,"s":"\\u4e2d\\n\\"","中":1,"l":[{"k":1},{"k":[2,3]},{"j":4}],"big":12345678901234567890}', '$.a.'),
  get_json_object('{"a":{"b":[1,2.50,"x",null,{"c":true}]},"n":null,"e":1e3,"s":"\\u4e2d\\n\\"","中":1,"l":[{"k":1},{"k":[2,3]},{"j":4}],"big":12345678901234567890}', '$[0]')
----
string, string, string, string, string, string, string, string, string, string, string, string, string, string, string, string, string, string, string, string
["{\"a\":{\"b\":[1,2.5,\"x\",null,{\"c\":true}]},\"n\":null,\"e\":1000.0,\"s\":\"中\\n\\\"\",\"中\":1,\"l\":[{\"k\":1},{\"k\":[2,3]},{\"j\":4}],\"big\":12345678901234567890}","{\"b\":[1,2.5,\"x\",null,{\"c\":true}]}","2.5","x",null,null,"[1,2.5,\"x\",null,{\"c\":true}]","true",null,"1000.0","中\n\"",null,"[1,2,3]","[1,2,3]","12345678901234567890",null,null,null,null,null]

SELECT get_json_object('[[1,2],{"a":"b"}]', '$'), get_json_object('[[1,2],{"a":"b"}]', '$[0]'),
  get_json_object('[[1,2],{"a":"b"}]', '$[0][1]'), get_json_object('[[1,2],{"a":"b"}]', '$[1].a'),
  get_json_object('[[1,2],{"a":"b"}]', '$.[1].a'), get_json_object('[[1,2],{"a":"b"}]', '$[*]'),
  get_json_object('[[1,2],{"a":"b"}]', '$.a')
----
string, string, string, string, string, string, string
["[[1,2],{\"a\":\"b\"}]","[1,2]","2","b","b","[[1,2],{\"a\":\"b\"}]",null]

SELECT get_json_object('{"a":1} x', '$.a'), get_json_object('{"a":1', '$.a'), get_json_object('{a:1}', '$.a'),
  get_json_object('{"a":1,"a":2}', '$'), get_json_object('1', '$'), get_json_object('{"a":01}', '$.a'),
  get_json_object(' { "a" : [ ] } ', '$.a'), get_json_object('{"a":"\\ud83d\\ude00"}', '$.a')
----
string, string, string, string, string, string, string, string
["1",null,null,"{\"a\":2}",null,null,"[]","😀"]

SELECT 'a\nb' RLIKE '(?s:a.)b', 'a\nb' RLIKE '((?s)a).b', 'a\nb' RLIKE '(?is)A(?-s).b', 'a\nb' RLIKE '(?m)a$',
  'a.$' RLIKE '^a[.][$]$', regexp_extract('ab\n', '(a)(b)$', 2), split('a$b', '\\$'), split('a.b', '[.]')
----
boolean, boolean, boolean, boolean, boolean, string, array<string>, array<string>
[true,false,false,true,true,"b",["a","b"],["a","b"]]

SELECT s RLIKE '(' FROM awkward
----
refused
-- PatternSyntaxException Unclosed group near index 1 (

SELECT regexp_extract(s, 'l', 1) FROM awkward
----
refused
-- Unable to execute method public java.lang.String org.apache.hadoop.hive.ql.udf.UDFRegExpExtract.evaluate(java.lang.St

SELECT regexp_replace(s, 'l', '$1') FROM awkward
----
refused
-- Unable to execute method public org.apache.hadoop.io.Text org.apache.hadoop.hive.ql.udf.UDFRegExpReplace.evaluate(org

SELECT i RLIKE '1' FROM awkward
----
refused
-- SemanticException [Error 10016]: Line 1:7 Argument type mismatch 'i': regexp only takes STRING_GROUP types as 1st arg

-- differs: Go's regular expressions take linear time, and so lack this.
SELECT s RLIKE 'l(?=o)' FROM awkward
----
boolean
[false]
[false]
[false]
[false]
[false]
[false]
[false]
[false]
[false]
[null]
[true]
[true]
---- ours
refused

-- differs: Go's regular expressions take linear time, and so lack this.
SELECT s RLIKE '(l)\\1' FROM awkward
----
boolean
[false]
[false]
[false]
[false]
[false]
[false]
[false]
[false]
[false]
[null]
[true]
[true]
---- ours
refused

-- differs: Go's regular expressions take linear time, and so lack this.
SELECT s RLIKE 'l++' FROM awkward
----
boolean
[false]
[false]
[false]
[false]
[false]
[false]
[false]
[false]
[false]
[null]
[true]
[true]
---- ours
refused

-- differs: Go's regular expressions take linear time, and so lack this.
SELECT s RLIKE '[a-z&&[^l]]' FROM awkward
----
boolean
[false]
[false]
[false]
[false]
[false]
[null]
[true]
[true]
[true]
[true]
[true]
[true]
---- ours
refused
