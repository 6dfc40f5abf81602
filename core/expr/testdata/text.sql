SELECT id, length(s), length(c), length(vc), length(bin), char_length(g), lower(s), upper(s), lcase(c),
  ucase(vc), lower(d), initcap(s), trim(s), ltrim(s), rtrim(s), trim(vc), reverse(s), reverse(i), ascii(s),
  ascii(i)
FROM awkward
----
int, int, int, int, int, int, string, string, char(5), varchar(10), string, string, string, string, string, string, string, string, int, int
[1,5,2,3,2,1,"hello","HELLO","ab","ABC","2.25","Hello","hello","hello","hello","abc","olleh","001",104,49]
[10,3,5,10,3,3,"zzz","ZZZ","zzzzz","ZZZZZZZZZZ","1.7976931348623157e308","Zzz","zzz","zzz","zzz","zzzzzzzzzz","zzz","7463847412",122,50]
[11,1,1,1,1,3," "," ","!"," ","-1.7976931348623157e308"," ","","","",""," ","8463847412-",32,45]
[12,4,null,null,null,3,"null","NULL",null,null,"nan","Null","NULL","NULL","NULL",null,"LLUN",null,78,null]
[2,11,5,10,2,1,"hello world","HELLO WORLD","abcde","HELLO WORL","-7.5","Hello World","Hello World","Hello World","Hello World","Hello Worl","dlroW olleH","002-",72,45]
[3,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]
[4,0,0,0,0,1,"","","","","0.0","","","","","","","0",0,48]
[5,4,2,2,3,1,"数据仓库","数据仓库","中文","数据","0.1","数据仓库","数据仓库","数据仓库","数据仓库","数据","库仓据数","00007",-26,55]
[6,3,1,2,4,1,"a😀b","A😀B","😀","É😀","1234567.891","A😀b","a😀b","a😀b","a😀b","é😀","b😀a","001",97,49]
[7,10,2,3,null,1,"  padded  ","  PADDED  "," a","AB ","-2.5","  Padded  ","padded","padded  ","  padded","ab","  deddap  ","3",32,51]
[8,15,2,3,2,0,"a,b;c\t\"d\"\n\\e'%_","A,B;C\t\"D\"\n\\E'%_","ab","ABC",null,"A,b;c\t\"d\"\n\\e'%_","a,b;c\t\"d\"\n\\e'%_","a,b;c\t\"d\"\n\\e'%_","a,b;c\t\"d\"\n\\e'%_","abc","_%'e\\\n\"d\"\tc;b,a",null,97,null]
[9,1,2,4,1,null,"ｚ","Ｚ","ab","NULL","1.5e-7","Ｚ","ｚ","ｚ","ｚ","NULL","ｚ","51",-17,49]

SELECT upper('straße é'), lower('İ ΟΔΟΣ É'), initcap('o\'neil mc-DONALD\tx é'), trim('\t a \n'), space(-1),
  space(2), repeat('ab', -1), repeat('', 5), trim('　a')
----
string, string, string, string, string, string, string, string, string
["STRASSE É","i̇ οδος é","O'neil Mc-donald\tX É","\t a \n","","  ","","","　a"]

SELECT id, substr(s, 2), substr(s, 0, 2), substr(s, -2), substr(s, 2, 1), substr(s, 3, 2), substring(s, 20),
  substr(s, -20, 3), substr(s, 1, -1), substr(s, ti, 2), substr(s, 1, i), substr(i, 2), substr(dt, 1, 7),
  substr(ts, 1, 13), substr(ts, 12, 5), substr(ts, 18), substr(bin, 2), substr(c, 2, 9)
FROM awkward
----
int, string, string, string, string, string, string, string, string, string, string, string, string, string, string, string, binary, string
[1,"ello","he","lo","e","ll","","","","he","hello","00","2024-02","2024-02-29 13","13:45","30","aQ==","b"]
[10,"zz","zz","zz","z","z","","","","","zzz","147483647","9999-12","9999-12-31 23","23:59","59.999999","//8=","zzzz"]
[11,""," ","","","","","","","","","2147483648","0001-01","0001-01-01 00","00:00","00","",""]
[12,"ULL","NU","LL","U","LL","","","",null,null,null,"2000-02","2000-02-29 12","12:00","00.123456",null,null]
[2,"ello World","He","ld","e","ll","","","","ld","","200","1999-12","1999-12-31 23","23:59","59.999","/w==","bcde"]
[3,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null]
[4,"","","","","","","","","","","","1970-01","1970-01-01 00","00:00","00","",""]
[5,"据仓库","数据","仓库","据","仓库","","","","","数据仓库","0000","2023-01","2023-01-01 00","00:00","00.000001","uK0=","文"]
[6,"😀b","a?","?b","?","?b","","","","","a😀b","00","1969-12","1969-12-31 23","23:59","59.5","n5iA","?"]
[7," padded  ","  ","  "," ","pa","","",""," ","  p","","2020-12","2021-01-03 08","08:05","09",null,"a"]
[8,",b;c\t\"d\"\n\\e'%_","a,","%_",",","b;","","","","",null,null,null,null,null,null,"aQ==","b"]
[9,"","ｚ","","","","","","","","ｚ","5","1900-03","2038-01-19 03","03:14","08","","B"]

SELECT id, lpad(s, 7, '*'), rpad(s, 7, 'xy'), lpad(s, 2, '*'), rpad(s, 2, '*'), lpad(i, 5, 0), lpad(s, 8, '😀'),
  rpad(s, 8, g), lpad(s, 0, 'x'), lpad(s, 9, ''), repeat(s, 2), repeat(g, id), space(id)
FROM awkward
----
int, string, string, string, string, string, string, string, string, string, string, string, string
[1,"**hello","helloxy","he","he","00100","😀?hello","helloaaa","",null,"hellohello","a"," "]
[10,"****zzz","zzzxyxy","zz","zz","21474","😀😀?zzz","zzzmaxma","",null,"zzzzzz","maxmaxmaxmaxmaxmaxmaxmaxmaxmax","          "]
[11,"****** "," xyxyxy","* "," *","-2147","😀😀😀? "," minminm","",null,"  ","minminminminminminminminminminmin","           "]
[12,"***NULL","NULLxyx","NU","NU",null,"😀😀NULL","NULLoddo","",null,"NULLNULL","oddoddoddoddoddoddoddoddoddoddoddodd","            "]
[2,"Hello W","Hello W","He","He","0-200","Hello Wo","Hello Wo","",null,"Hello WorldHello World","aa","  "]
[3,null,null,null,null,null,null,null,null,null,null,null,"   "]
[4,"*******","xyxyxyx","**","**","00000","😀😀😀😀","bbbbbbbb","",null,"","bbbb","    "]
[5,"***数据仓库","数据仓库xyx","数据","数据","70000","😀😀数据仓库","数据仓库bbbb","",null,"数据仓库数据仓库","bbbbb","     "]
[6,"***a😀b","a😀bxyx","a?","a?","00100","😀😀a😀b","a😀b中中中中","",null,"a😀ba😀b","中中中中中中","      "]
[7,"  padde","  padde","  ","  ","00003","  padded","  padded","",null,"  padded    padded  ","aaaaaaa","       "]
[8,"a,b;c\t\"","a,b;c\t\"","a,","a,",null,"a,b;c\t\"d",null,"",null,"a,b;c\t\"d\"\n\\e'%_a,b;c\t\"d\"\n\\e'%_","","        "]
[9,"******ｚ","ｚxyxyxy","*ｚ","ｚ*","00015","😀😀😀?ｚ",null,"",null,"ｚｚ",null,"         "]

SELECT id, concat(s, g), s || '-' || i, concat(c, c), concat(c, vc), concat(bin, bin), concat(bo, de, d),
  concat(dt, ' ', ts), concat(s), concat(s, NULL), concat_ws('-', s, g, c), concat_ws(g, strs),
  concat_ws(',', 'x', strs, s), concat_ws('', NULL)
FROM awkward
----
int, string, string, char(10), varchar(15), binary, string, string, string, string, string, string, string, string
[1,"helloa","hello-100","abab","ababc","aGloaQ==","TRUE12.342.25","2024-02-29 2024-02-29 13:45:30","hello",null,"hello-a-ab","aab","x,a,b,hello",""]
[10,"zzzmax","zzz-2147483647","zzzzzzzzzz","zzzzzzzzzzzzzzz","////////","TRUE99999999.991.7976931348623157E308","9999-12-31 9999-12-31 23:59:59.999999","zzz",null,"zzz-max-zzzzz","zzz","x,zzz,zzz",""]
[11," min"," --2147483648","!!","! ","AAA=","FALSE-99999999.99-1.7976931348623157E308","0001-01-01 0001-01-01 00:00:00"," ",null," -min-!"," ","x, , ",""]
[12,"NULLodd",null,null,null,null,null,"2000-02-29 2000-02-29 12:00:00.123456","NULL",null,"NULL-odd","nulloddnull","x,null,null,NULL",""]
[2,"Hello Worlda","Hello World--200","abcdeabcde","abcdeHello Worl","AP8A/w==","FALSE-0.05-7.5","1999-12-31 1999-12-31 23:59:59.999","Hello World",null,"Hello World-a-abcde","baaab","x,b,a,b,Hello World",""]
[3,null,null,null,null,null,null,null,null,null,"",null,"x",""]
[4,"b","-0","","","","FALSE00.0","1970-01-01 1970-01-01 00:00:00","",null,"-b-","","x,,",""]
[5,"数据仓库b","数据仓库-70000","中文中文","中文数据","5Lit5Lit","TRUE2.50.1","2023-01-01 2023-01-01 00:00:00.000001","数据仓库",null,"数据仓库-b-中文","中bbnull","x,中,,null,数据仓库",""]
[6,"a😀b中","a😀b-100","😀😀","😀é😀","8J+YgPCfmIA=","TRUE12.341234567.891","1969-12-31 1969-12-31 23:59:59.5","a😀b",null,"a😀b-中-😀","😀中ｚ","x,😀,ｚ,a😀b",""]
[7,"  padded  a","  padded  -3"," a a"," aab ",null,null,"2020-12-31 2021-01-03 08:05:09","  padded  ",null,"  padded  -a- a"," x ay,z","x, x ,y,z,  padded  ",""]
[8,"a,b;c\t\"d\"\n\\e'%_",null,"abab","ababc","aGloaQ==",null,null,"a,b;c\t\"d\"\n\\e'%_",null,"a,b;c\t\"d\"\n\\e'%_--ab","Aa","x,A,a,a,b;c\t\"d\"\n\\e'%_",""]
[9,null,"ｚ-15","ABAB","ABNULL","YWE=","TRUE999.991.5E-7","1900-03-01 2038-01-19 03:14:08","ｚ",null,"ｚ-AB",null,"x,null,ｚ",""]

SELECT id, instr(s, 'l'), instr(s, 'b'), instr(s, ''), instr(s, g), instr(i, 0), locate('l', s),
  locate('l', s, 4), locate('b', s, 3), locate('', s, 2), locate('l', s, 0), locate('z', s, ti),
  find_in_set('a', s), find_in_set(g, 'b,a,,中'), find_in_set('a,b', s)
FROM awkward
----
int, int, int, int, int, int, int, int, int, int, int, int, int, int, int
[1,3,0,1,0,2,3,4,0,1,0,0,0,2,0]
[10,0,0,1,0,0,0,0,0,1,0,0,0,0,0]
[11,0,0,1,0,0,0,0,0,1,0,0,0,0,0]
[12,0,0,1,0,null,0,0,0,1,0,0,0,0,0]
[2,3,0,1,0,3,3,4,0,1,0,0,0,2,0]
[3,null,null,null,null,null,null,null,null,null,null,null,null,null,null]
[4,0,0,1,0,1,0,0,0,0,0,0,0,1,0]
[5,0,0,1,0,2,0,0,0,1,0,0,0,1,0]
[6,0,3,1,0,2,0,0,3,1,0,0,0,4,0]
[7,0,0,1,4,0,0,0,0,1,0,0,0,2,0]
[8,0,3,1,1,null,0,0,3,1,0,0,1,3,0]
[9,0,0,1,null,0,0,0,0,1,0,0,0,null,0]

SELECT id, substring_index(s, 'l', 1), substring_index(s, 'l', 2), substring_index(s, 'l', -1),
  substring_index(s, ' ', -2), substring_index(s, '', 1), substring_index(s, 'l', 0), substring_index(s, '仓', 1),
  substring_index(s, g, ti), substring_index(g, s, i), substring_index(s, 'll', -1),
  substring_index(substring_index(s, 'o', 1), 'e', -1)
FROM awkward
----
int, string, string, string, string, string, string, string, string, string, string, string
[1,"he","hel","o","hello","","","hello","hello","a","lo","ll"]
[10,"zzz","zzz","zzz","zzz","","","zzz","zzz","max","zzz","zzz"]
[11," "," "," "," ","",""," "," ","min"," "," "]
[12,"NULL","NULL","NULL","NULL","","","NULL",null,null,"NULL","NULL"]
[2,"He","Hel","d","Hello World","","","Hello World","Hello World","a","lo World","ll"]
[3,null,null,null,null,null,null,null,null,null,null,null]
[4,"","","","","","","","","","",""]
[5,"数据仓库","数据仓库","数据仓库","数据仓库","","","数据","数据仓库","b","数据仓库","数据仓库"]
[6,"a😀b","a😀b","a😀b","a😀b","","","a😀b","a😀b","中","a😀b","a😀b"]
[7,"  padded  ","  padded  ","  padded  "," ","","","  padded  ","dded  ","a","  padded  ","d  "]
[8,"a,b;c\t\"d\"\n\\e'%_","a,b;c\t\"d\"\n\\e'%_","a,b;c\t\"d\"\n\\e'%_","a,b;c\t\"d\"\n\\e'%_","","","a,b;c\t\"d\"\n\\e'%_","","","a,b;c\t\"d\"\n\\e'%_","'%_"]
[9,"ｚ","ｚ","ｚ","ｚ","","","ｚ",null,null,"ｚ","ｚ"]

SELECT substring_index('aaaa', 'aa', 2), substring_index('aaaa', 'aa', -2), substring_index('a::b::c', '::', -1),
  substring_index('.a', '.', -2), substring_index('a.b', '.', 9)
----
string, string, string, string, string
["a","aa",":c",".a","a.b"]

SELECT id, replace(s, 'l', 'LL'), replace(s, g, '_'), replace(g, '', '-'), replace(i, 0, 1),
  translate(s, 'lo数😀', 'L0'), translate(s, 'll', 'xy'), translate(s, '', 'x'), translate(vc, g, c)
FROM awkward
----
int, string, string, string, string, string, string, string, string
[1,"heLLLLo","hello","-a-","111","heLL0","hexxo","hello","abc"]
[10,"zzz","zzz","-m-a-x-","2147483647","zzz","zzz","zzz","zzzzzzzzzz"]
[11," "," ","-m-i-n-","-2147483648"," "," "," "," "]
[12,"NULL","NULL","-o-d-d-",null,"NULL","NULL","NULL",null]
[2,"HeLLLLo WorLLd","Hello World","-a-","-211","HeLL0 W0rLd","Hexxo Worxd","Hello World","Hello Worl"]
[3,null,null,null,null,null,null,null,null]
[4,"","","-b-","1","","","",""]
[5,"数据仓库","数据仓库","-b-","71111","据仓库","数据仓库","数据仓库","数据"]
[6,"a😀b","a😀b","-中-","111","ab","a😀b","a😀b","é😀"]
[7,"  padded  ","  p_dded  ","-a-","3","  padded  ","  padded  ","  padded  "," b "]
[8,"a,b;c\t\"d\"\n\\e'%_","_a_,_b_;_c_\t_\"_d_\"_\n_\\_e_'_%___","-",null,"a,b;c\t\"d\"\n\\e'%_","a,b;c\t\"d\"\n\\e'%_","a,b;c\t\"d\"\n\\e'%_","abc"]
[9,"ｚ",null,null,"15","ｚ","ｚ","ｚ",null]

SELECT id, md5(s), md5(bin), sha2(s, 256), sha2(bin, 224), sha2(g, 7), base64(bin), base64(CAST(s AS binary)),
  unbase64(s), unbase64(base64(bin))
FROM awkward
----
int, string, string, string, string, string, string, string, binary, binary
[1,"5d41402abc4b2a76b9719d911017c592","49f68a5c8493ec2c0bf489821c21fc3b","2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824","1a15bca3e4ed3ab82367c6c434f86c41040bdac577fa1c2de62c3be0",null,"aGk=","aGVsbG8=","hell","aGk="]
[10,"f3abb86bd34cf4d52698f14c0da1dc60","8597d4e7e65352a302b63e07bc01a7da","17f165d5a5ba695f27c023a83aa2b3463e23810e360b7517127e90161eebabda","2f5eace485c26769488b9cd05e0fe03a0a34cd9c27341cc99e47fd1e",null,"////","enp6","zzw=","////"]
[11,"7215ee9c7d9dc229d2921a40e899ec5f","93b885adfe0da089cdf634904fd59f71","36a9e7f1c95b82ffb99743e0c5c4ce95d83c9a430aac59f84ef3cbfab6145068","fff9292b4201617bdc4d3053fce02734166a683d7d858a7f5f59b073",null,"AA==","IA==","","AA=="]
[12,"6c3e226b4d4795d518ab341b0824ec29",null,"fb329000228cc5a24c264c57139de8bf854fc86fc18bf1c04ab61a2b5cb4b921",null,null,null,"TlVMTA==","NULL",null]
[2,"b10a8db164e0754105b7a99be72e3fe5","d07d34efac6328007ad67c7e0a985e00","a591a6d40bf420404a011733cfb7b190d62c65bf0bcda32b57b277d9ad9f146e","f6e6401dd7d060d232a0ff6c0ad9283550990e0216ecbe9499e1b20b",null,"AP8=","SGVsbG8gV29ybGQ=","HelloWorlQ==","AP8="]
[3,null,null,null,null,null,null,null,null,null]
[4,"d41d8cd98f00b204e9800998ecf8427e","d41d8cd98f00b204e9800998ecf8427e","e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855","d14a028c2a3a2bc9476102bb288234c415a2b01f828ea62ac5b3e42f",null,"","","",""]
[5,"f86bf0bae32154df04d70d95aa48e321","aed1dfbc31703955e64806b799b67645","1f43d19d8f19de58b3cfc1464844dacd47e592ce2b1a8b6d540fc8b890a78250","8463a77e999e6410eca7e60e8cee1bd98c652dfad89bd96e2dd72a52",null,"5Lit","5pWw5o2u5LuT5bqT","","5Lit"]
[6,"186ca4f1a2d2ac0d5381177c6719713b","2a02eac39d716a70ecf37579185927b6","6fba5b2ea783ded096fc2444d540ffbdf49168df30993b155b7efb683313f110","0965afc5f46fff2c3761b506dac6c4dcfd118e72551dc60d39cb1c1c",null,"8J+YgA==","YfCfmIBi","aQ==","8J+YgA=="]
[7,"2c10e6b3ece52c46634f659109e15fea",null,"3d4a55719d2ebc89e0e90d5c6ca663ba4871cb0aa98603cf716bf343db149465",null,null,null,"ICBwYWRkZWQgIA==","paddeQ==",null]
[8,"a695a7fd71ca91e1c7d6e2162d88327d","49f68a5c8493ec2c0bf489821c21fc3b","f37992b5438774e0458c6c0db2f75f9a6f47f93a6989002c0702a8f29fc9e666","1a15bca3e4ed3ab82367c6c434f86c41040bdac577fa1c2de62c3be0",null,"aGk=","YSxiO2MJImQiClxlJyVf","abcdew==","aGk="]
[9,"56e4fa82a6335db1bb89ad214303283b","0cc175b9c0f1b6a831c399e269772661","9f17004aef3fa32080b17c46244abddcbb75ddb815847128bc3210ddba0543e6","abd37534c7d9a2efb9465de931cd7055ffdb8879563ae98078d6d6d5",null,"YQ==","772a","","YQ=="]

SELECT sha2('a', 384), sha2('a', 512), sha2('a', 0), unbase64('-_-_'), unbase64('YQ'), unbase64('YQ==YQ=='),
  length(base64(CAST(repeat('a', 100) AS binary)))
----
string, string, string, binary, binary, binary, int
["54a59b9f22b0b80880d8427e548b7c23abd873486e1f035dce9cd697e85175033caa88e6d57bc35efae0b5afd3145f31","1f40fc92da241694750979ee6cf582f2d5d7d28e18335de05abc54d0560e0f5302860c652bf08d560252aa5e74210546f369fbbbce8c12cfc7957b2652fe9a75","ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb","+/+/","YQ==","YQ==",136]

SELECT id, hash(bo), hash(ti), hash(i), hash(bi), hash(f), hash(d), hash(de), hash(wide), hash(s), hash(c),
  hash(vc), hash(bin), hash(dt), hash(if(id = 11, NULL, ts)), hash(ints), hash(strs), hash(m), hash(st),
  hash(i, s, dt)
FROM awkward
----
int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int
[1,1,1,100,1000,1069547520,1073872896,38256,466,99162322,4066,126145,4290,19782,-1720180066,1026,3105,192,2045565,-1220819432]
[10,1,127,2147483647,-2147483648,2139095039,-2146435072,762356581,-427198376,121146,145054361,917036801,28798,2932896,1147655751,2147483647,121146,2147375771,-2143728123,-2140796187]
[11,0,-128,-2147483648,-2147483647,-8388609,1048576,-762356577,427198396,32,64,63,31,-719162,0,-2147483648,32,-2147483648,-2147482656,2146765478]
[12,0,0,0,2097153,2139095040,2146959360,33,254118229,2407815,0,0,0,11016,158672688,0,0,97,-61317,74653281]
[2,0,-2,-200,1999,-1098907648,-1071775744,-153,-1524713241,-862545276,121228546,-1409133407,960,10956,-175057121,90397,97283,-99,66867,-969281024]
[3,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]
[4,0,0,0,0,0,0,0,0,0,1,1,1,0,0,0,0,0,0,0]
[5,1,7,70000,705032705,1036831949,-1507852285,776,354583187,-959727352,16892895,41917095,568,19358,418132136,5,-28083303,-25420,-873232,380512518]
[6,1,7,100,1000,1075838976,-1523956238,38256,41,-1535709526,350296,-939794082,350296,-1,573741823,7,-17788491,-573225,0,-362258951]
[7,0,-1,3,2,0,-1073479680,-1084,0,1070680720,2050,126078,0,18627,1476157101,1026,1187391,192,2045565,-1168614538]
[8,0,100,0,7,1120419840,0,0,3100,2136026148,4066,126145,4290,0,0,-31,2112,194,0,1792301148]
[9,1,5,15,25,925353388,-896949629,3099971,-154,-18516,3042,3331336,128,-25508,536870912,0,3392903,0,2925438,-585089]

SELECT length(i) FROM awkward
----
refused
-- SemanticException [Error 10014]: Line 1:7 Wrong arguments 'i': LENGTH() only takes STRING/CHAR/VARCHAR/BINARY types a

SELECT trim(i) FROM awkward
----
refused
-- SemanticException [Error 10014]: Line 1:7 Wrong arguments 'i': trim takes only STRING/CHAR/VARCHAR types. Found INT

SELECT concat_ws('-', i) FROM awkward
----
refused
-- SemanticException [Error 10016]: Line 1:22 Argument type mismatch 'i': Argument 2 of function CONCAT_WS must be "stri

SELECT concat(ints) FROM awkward
----
refused
-- SemanticException [Error 10014]: Line 1:7 Wrong arguments 'ints': CONCAT only takes primitive arguments

SELECT substr(s, 1.5) FROM awkward
----
refused
-- SemanticException [Error 10014]: Line 1:7 Wrong arguments '1.5': No matching method for class org.apache.hadoop.hive.

SELECT repeat(s, bi) FROM awkward
----
refused
-- SemanticException [Error 10014]: Line 1:7 Wrong arguments 'bi': No matching method for class org.apache.hadoop.hive.q

SELECT base64(s) FROM awkward
----
refused
-- SemanticException [Error 10014]: Line 1:7 Wrong arguments 's': No matching method for class org.apache.hadoop.hive.ql

SELECT lpad(s, 2) FROM awkward
----
refused
-- SemanticException [Error 10014]: Line 1:7 Wrong arguments '2': lpad requires three arguments. Found :2
