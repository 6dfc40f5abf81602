package job_test

import (
	"fmt"
	"strings"
	"testing"

	"hiveprep/core/job"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
	"hiveprep/internal/must"
)

func TestOtherLogs(t *testing.T) {
	for name, c := range map[string][3]string{ // a line, the busiest client, the charts
		"classic balancer": {`2024-05-13T23:39:43.945958Z lb 192.0.2.9:2817 10.0.0.1:80 0.000073 0.001048 0.000057 503 ` +
			`200 0 29 "GET http://a.example:80/x?y=1 HTTP/1.1" "curl/7.38.0" - -`, "192.0.2.9", "7"},
		"S3": {`79a5 bkt [06/Feb/2024:00:00:38 +0000] 192.0.2.9 79a5 3E57 REST.GET.OBJECT x "GET /x?y=1 ` +
			`HTTP/1.1" 404 NoSuchKey 113 - 7 - "-" "S3Console/0.4" -`, "192.0.2.9", "7"},
		"IIS": {"#Fields: date time c-ip cs-uri-stem sc-status\n2024-05-13 23:39:43 192.0.2.9 /x 500",
			"192.0.2.9", "6"},
		"Tomcat": {`192.0.2.9, 10.0.0.1 - ann [06/Feb/2024:00:00:38 +0000] "GET /x HTTP/1.1" 500 12 0.031 ` +
			`http-exec-4`, "192.0.2.9, 10.0.0.1", "6"},
	} {
		j := must.Get(load(nil, files("a.log", strings.Repeat(c[0]+"\n", 3))...))
		answers, text := must.Get(j.Answers(ctx)), ""
		for _, a := range answers {
			text += a.ID + "=" + *a.Rows[0][0] + " "
		}
		if !strings.Contains(text, "top-clients="+c[1]+" ") || !strings.Contains(text, "/x ") ||
			fmt.Sprint(len(answers)) != c[2] {
			t.Errorf("%s: %s", name, text)
		}
	}
}

func TestFieldsThatChangeMidway(t *testing.T) {
	list := func(fields, row string, times int) string {
		return "#Version: 1.0\r\n#Fields: date time " + fields + "\r\n" + strings.Repeat("2024-05-13 "+row+"\r\n", times)
	}
	for _, times := range []int{1, 3000} {
		first := list("c-ip cs-uri-stem sc-status", "09:00:00 ::1 /a 200", times)
		log := list("unused", "", 0) + first + first + list("cs-uri-stem c-ip sc-status", "10:00:00 /b ::2 404", 1) +
			list("unused", "", 0) + list("c-ip cs-uri-stem sc-status time-taken", "12:30:00 ::3 /c 500 15", 1)
		j := must.Get(load(nil, files("u_ex240513.log", log)...))
		want := "date:date|time:string|c_ip:string|cs_uri_stem:string|sc_status:bigint|time_taken:bigint\n" +
			strings.Repeat("2024-05-13|09:00:00|::1|/a|200|∅\n", 2*times) +
			"2024-05-13|10:00:00|::2|/b|404|∅\n2024-05-13|12:30:00|::3|/c|500|15"
		wantEqual(t, "rows", rows(j.Tables[0]), want)
		wantEqual(t, "with CR alone",
			rows(must.Get(load(nil, files("a.log", strings.ReplaceAll(log, "\n", ""))...)).Tables[0]), want)
		wantEqual(t, "name", j.Tables[0].Name(), "u_ex240513")
		wantEqual(t, "by hour", answerOf(j, "log-requests-per-hour"),
			fmt.Sprint("2024-05-13|9|", 2*times, "\n2024-05-13|10|1\n2024-05-13|12|1"))
	}
}

func TestTimesAtSeveralOffsets(t *testing.T) {
	j := must.Get(load(nil, files("t.csv", "at,amount\n2024-01-01T23:10:00+08:00,1\n2024-01-01T23:20:00+08:00,2\n"+
		"2024-01-01T15:30:00Z,4\n2024-01-01T12:30:00-05:00,8\n")...))
	wantEqual(t, "a table", answerOf(j, "total-amount-over-at"),
		"2024-01-01 23:00:00|7\n2024-01-02 01:00:00|8\nat +08:00")

	line := func(time string) string {
		return "192.0.2.1 - - [31/Mar/2024:" + time + `] "GET / HTTP/1.1" 200 5` + "\n"
	}
	j = must.Get(load(nil, files("access.log", line("01:59:00 +0100")+line("03:00:00 +0200")+line("03:01:00 +0200"))...))
	wantEqual(t, "a log", answerOf(j, "requests-per-hour"), "2024-03-31 02:00:00|1\n2024-03-31 03:00:00|2\nat +02:00")
	j = must.Get(load(nil, files("access.log", line("01:59:00 +0100"))...))
	wantEqual(t, "one offset", answerOf(j, "requests-per-hour"), "2024-03-31 01:00:00|1")
}

func TestCloudLogs(t *testing.T) {
	line := func(path, seconds string) string {
		return "h2 2024-03-05T10:01:01.186641Z app/lb/50 192.0.2.7:28 10.0.0.1:80 0.001 " + seconds +
			` 0.000 200 200 0 57 "GET ` + path + ` HTTP/2.0" "curl"` + "\n"
	}
	j := must.Get(load(nil,
		files("lb/1_x1kq9zzp.log", line("/slow", "0.900"), "lb/1_20sg8hgm.log",
			line("/slow", "-1")+line("/fast", "0.010"))...))
	wantEqual(t, "one line is a log, and -1 no time", answerOf(j, "log-slowest-urls"),
		"/slow|0.9000000|1\n/fast|0.0100000|2")
	wantEqual(t, "rows", j.Tables[0].Rows(), 3)

	j = must.Get(load(nil, files("cf.log", "#Fields: cs-uri-stem sc-status\n/a\t200\n/b\t000\n/c\t503\n")...))
	wantEqual(t, "a status of 000", answerOf(j, "log-failing-urls"), "/c|1|1")
}

func TestAccessLogVariants(t *testing.T) {
	const rest = ` [05/Mar/2024:10:00:00 +0800] "GET /p HTTP/1.1" 200 100 "-" "curl"`
	for line, want := range map[string]string{
		"192.0.2.1 10.0.0.9, 10.0.0.8 - -" + rest: "forwarded_for=10.0.0.9, 10.0.0.8",
		"a.example 192.0.2.1 - -" + rest:          "domain=a.example",
		"192.0.2.1 - -" + rest + ` "2001:db8::1"`: "forwarded_for=2001:db8::1",
		"192.0.2.1 - -" + rest + ` "0.120"`:       `extra="0.120"`,
	} {
		lines := strings.Split(rows(must.Get(load(nil, files("a.log", strings.Repeat(line+"\n", 3))...)).Tables[0]), "\n")
		names, cells := strings.Split(lines[0], "|"), strings.Split(lines[1], "|")
		last := len(cells) - 2 // before the day
		wantEqual(t, line, cells[0]+" "+strings.TrimSuffix(names[last], ":string")+"="+cells[last], "192.0.2.1 "+want)
	}
	whole := "192.0.2.1 - -" + rest
	for _, cut := range []int{52, len(whole) - 2} {
		wantEqual(t, "a line that runs into the next",
			said(load(nil, files("a.log", strings.Repeat(whole+"\n", 20)+whole[:cut]+whole+"\n")...)), "not-the-format×1")
	}
}

func TestLaterFilesFollowTheTable(t *testing.T) {
	r := &recipe.Recipe{Reading: []recipe.Options{{File: "s_2.csv", TimeZone: "Asia/Shanghai", KeepTotals: new(true)}}}
	text := func(k string) string { return "k,at,n\n" + k + ",978300760,1\nb,978300760,2\nTotal,,3\n" }
	j := must.Get(newHost().Load(ctx,
		job.Request{Files: files("s_1.csv", text("x"), "s_2.csv", text("y")), Recipe: r,
			Edit: func(r *recipe.Recipe) error {
				r.Tables[0].Column("at").Fix(table.Timestamp.Type(), nil)
				return nil
			}}, nil))
	each := "|2001-01-01 06:12:40|1\nb|2001-01-01 06:12:40|2\nTotal|∅|3"
	wantEqual(t, "rows", rows(j.Tables[0]), "k:string|at:timestamp|n:bigint\nx"+each+"\ny"+each)
}
