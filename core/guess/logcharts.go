package guess

import (
	"encoding/json"
	"slices"
	"strings"

	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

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
	if standIns["url"] == "" || standIns["status"] == "" ||
		standIns["url"] == "request" && columns[table.Find(columns, "request")].Header != "" {
		return false
	}
	for _, model := range recipe.Builtin("access-log").Analyses {
		text := string(recipe.Key(model))
		if slices.ContainsFunc(lacking, func(role string) bool { return strings.Contains(text, `"`+role+`"`) }) {
			continue
		}
		a := adapted(text, standIns)
		a.Question = model.ID
		for _, step := range a.Plan { // statuses all have three digits
			column := recipe.ColumnOf(step.Op)
			recipe.ConditionOf(step.Op).AsText = column == standIns["status"] &&
				columns[table.Find(columns, column)].Type.IsText()
		}
		s.add(a, "log", model.ID)
	}
	return true
}

func canStandFor(role string, columns []table.Column, name string) bool {
	at := table.Find(columns, name)
	switch {
	case at < 0:
		return false
	case name == "date": // a W3C log has the time of day apart
		return columns[at].Type.Kind == table.Date && canStandFor("clock", columns, "time")
	case role == "time":
		return columns[at].Type.Kind == table.Timestamp
	case name == "sc_status": // CloudFront's 000, for a viewer that has left, keeps it text
		return true
	case role == "status" || role == "response_time":
		return columns[at].Type.IsNumber()
	}
	return columns[at].Type.IsText()
}

// adapted is an analysis of the access log, given as JSON, over the columns that stand in for its own.
func adapted(text string, standIns map[string]string) (a recipe.Analysis) {
	var pairs []string
	for role, name := range standIns {
		if name != "date" {
			pairs = append(pairs, `"`+role+`"`, `"`+name+`"`)
		}
	}
	if standIns["url"] == "request" {
		pairs = append(pairs, `"path"`, `"request-path"`)
	}
	if standIns["time"] == "date" {
		pairs = append(pairs, `"hour-start"`, `"clock-hour"`, `["hour"`, `["date","hour"`)
	}
	if err := json.Unmarshal([]byte(strings.NewReplacer(pairs...).Replace(text)), &a); err != nil {
		panic(err) // only names have changed
	}
	if slices.Contains(a.Columns, "client_port") {
		a.Plan = slices.Insert(a.Plan, 0,
			recipe.Step{Op: &recipe.Derive{Column: "client_port", Part: "address", As: "client_port"}})
	}
	if slices.Contains(a.Columns, "target_processing_time") { // -1 stands for no answer
		a.Plan = slices.Insert(a.Plan, 0, recipe.Step{Op: recipe.NewFilter("target_processing_time", ">=", "0")})
	}
	return a
}
