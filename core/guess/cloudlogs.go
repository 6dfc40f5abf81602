package guess

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

const balancerFields = "time elb client_port target_port request_processing_time target_processing_time response_processing_time " +
	"elb_status_code target_status_code received_bytes sent_bytes request user_agent ssl_cipher ssl_protocol"

// awsLogs lists the fields of the logs of AWS's application and classic load balancers, and of S3.
var awsLogs = [][]string{
	strings.Fields("type " + balancerFields + " target_group_arn trace_id domain_name chosen_cert_arn matched_rule_priority request_creation_time " +
		"actions_executed redirect_url error_reason target_port_list target_status_code_list classification classification_reason conn_trace_id"),
	strings.Fields(balancerFields),
	strings.Fields("bucket_owner bucket time remote_ip requester request_id operation key request http_status error_code bytes_sent object_size " +
		"total_time turn_around_time referer user_agent version_id host_id signature_version cipher_suite authentication_type host_header " +
		"tls_version access_point_arn acl_required"),
}

var (
	requestPattern = regexp.MustCompile(`^[A-Z]+ \S+ HTTP/`)
	statusPattern  = regexp.MustCompile(`^[1-5]\d\d$`)
	clientPattern  = regexp.MustCompile(`^\d{1,3}(\.\d{1,3}){3}$`)
)

func isMoment(cell []byte) bool {
	_, fits := parse.Reader{Type: table.Timestamp.Type()}.Value(cell)
	return fits && !parse.IsNullWord(cell)
}

// logNames names the fields of a log that has no header: all of them if it is a known one, else those that its values tell.
func (m *match) logNames() map[int]string {
	find := func(from int, test func([]byte) bool) int {
		for field := from; field < m.width; field++ {
			if shareOf(m.bodyRows(), field, test) > 0.5 {
				return field
			}
		}
		return -1
	}
	if m.header >= 0 || m.layout.Delimiter != " " {
		return nil
	}
	request := find(0, requestPattern.Match)
	if request < 0 {
		return nil
	}
	time := find(0, isMoment)
	for _, names := range awsLogs {
		if slices.Index(names, "request") == request && slices.Index(names, "time") == time {
			return maps.Collect(slices.All(names))
		}
	}
	return map[int]string{request: "request", time: "time", find(0, clientPattern.Match): "client_ip", find(request, statusPattern.Match): "status"}
}

// logRoles gives, for each column of the built-in access log, the columns of other logs that can stand for it.
var logRoles = map[string][]string{
	"url":           {"cs_uri_stem", "cs_uri", "request"},
	"client_ip":     {"c_ip", "remote_ip", "client_ip", "client_port"},
	"status":        {"sc_status", "elb_status_code", "http_status", "status"},
	"time":          {"time", "date"},
	"response_time": {"time_taken", "target_processing_time", "total_time"},
	"domain":        {"cs_host", "domain_name", "host_header"},
}

// logCharts adds those of the access log's analyses that a table's columns allow, if it is a log.
func (s *suggestions) logCharts(columns []table.Column) (isLog bool) {
	standIns, lacking := map[string]string{}, []string{}
	for role, names := range logRoles {
		at := slices.IndexFunc(names, func(name string) bool { return canStandFor(role, columns, name) })
		if at >= 0 {
			standIns[role] = names[at]
		} else {
			lacking = append(lacking, role)
		}
	}
	if standIns["url"] == "" || standIns["status"] == "" || standIns["url"] == "request" && columns[table.Find(columns, "request")].Header != "" {
		return false
	}
	for _, model := range recipe.Builtin("access-log").Analyses {
		text := string(recipe.Key(model))
		if slices.ContainsFunc(lacking, func(role string) bool { return strings.Contains(text, `"`+role+`"`) }) {
			continue
		}
		s.add(adapted(text, standIns), "log", model.ID)
	}
	if standIns["time"] == "date" && table.Find(columns, "time") >= 0 {
		q := recipe.Question{Labels: []string{"time"}, Total: &recipe.Total{Function: "count", As: "requests"}, Ties: recipe.RowNumber}.Analysis()
		q.Plan = slices.Insert(q.Plan, 0, recipe.Step{Op: recipe.Derive, Column: "time", Part: "clock-hour", As: "time"})
		s.add(q, "log", "busiest-hours")
	}
	return true
}

func canStandFor(role string, columns []table.Column, name string) bool {
	at := table.Find(columns, name)
	switch {
	case at < 0:
		return false
	case role == "time":
		return columns[at].Type.IsTime()
	case role == "status" || role == "response_time":
		return columns[at].Type.IsNumber()
	}
	return columns[at].Type.IsText()
}

// adapted is an analysis of the access log, given as JSON, over the columns that stand in for its own.
func adapted(text string, standIns map[string]string) (a recipe.Analysis) {
	var pairs []string
	for role, name := range standIns {
		pairs = append(pairs, `"`+role+`"`, `"`+name+`"`)
	}
	if standIns["url"] == "request" {
		pairs = append(pairs, `"path"`, `"request-path"`)
	}
	if standIns["time"] == "date" {
		pairs = append(pairs, `"hour-start"`, `"date"`, `"hour"`, `"day"`)
	}
	if err := json.Unmarshal([]byte(strings.NewReplacer(pairs...).Replace(text)), &a); err != nil {
		panic(err) // only names have changed
	}
	if slices.Contains(a.Columns, "client_port") {
		a.Plan = slices.Insert(a.Plan, 0, recipe.Step{Op: recipe.Derive, Column: "client_port", Part: "address", As: "client_port"})
	}
	return a
}
