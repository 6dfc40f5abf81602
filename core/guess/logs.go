package guess

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

const (
	commonLog   = `$remote_addr $remote_ident $remote_user [$time_local] "$request" $status $body_bytes_sent`
	combinedLog = commonLog + ` "$http_referer" "$http_user_agent"`
)

// usualLogs are the formats of Nginx and Apache. A line may stop after its size, so
// the first also reads the common format; $extra keeps whatever else it has.
var usualLogs = []string{
	combinedLog + " $extra",
	combinedLog + ` "$http_x_forwarded_for" $extra`,
	commonLog + ` $extra "$http_referer" "$http_user_agent"`, // as Tomcat's is, with its time taken
	commonLog + " $extra",
	"$host:$server_port " + combinedLog + " $extra",
	strings.Replace(combinedLog, " ", " $http_x_forwarded_for ", 1) + " $extra",
	"$host " + combinedLog + " $extra",
}

// asLog reads a sample as an access log, if most of its lines are one.
func (s *sample) asLog(t *recipe.Table) (*match, error) {
	formats := []string{s.options.LogFormat}
	if s.options.LogFormat == "" {
		formats = []string{t.Layout.LogFormat}
		if bytes.Contains(s.head, []byte(`] "`)) {
			formats = append(formats, usualLogs...)
		} else if slices.Contains(usualLogs, t.Layout.LogFormat) {
			return nil, nil
		}
	}
	var best *view
	bestLines, bestFields := 0, 0
	for _, format := range formats {
		v, err := s.view(recipe.Layout{LogFormat: format})
		if err != nil {
			return nil, err
		}
		// One damaged line does not decide against the format that reads more of all the others.
		if lines, fields := v.logFit(); lines > bestLines+1 || lines+1 >= bestLines && fields > bestFields {
			best, bestLines, bestFields = v, lines, fields
		}
	}
	if best == nil || bestLines*2 <= min(len(best.rows), logTrial) {
		if s.options.LogFormat != "" && s.options.File != "" {
			return nil, notice.New(notice.LogFormatMisfit, "file", s.text.Name)
		}
		return nil, nil
	}
	names := best.dialect.Log.Fields
	m := &match{frame: frame{view: best, header: -1, width: len(names)}, fields: map[string]int{}, byName: true}
	for field, name := range names {
		if at := slices.IndexFunc(t.Columns, func(c recipe.Column) bool { return c.Header == name && !c.Zone }); at < 0 {
			m.extra = append(m.extra, field)
		} else if _, twice := m.fields[t.Columns[at].Name]; !twice {
			m.fields[t.Columns[at].Name] = field
		}
	}
	return m, nil
}

const logTrial = 100

var forwardedPattern = regexp.MustCompile(`^(\d{1,3}(\.\d{1,3}){3}|\[?[0-9a-fA-F]*:[0-9a-fA-F]*:|unknown|$)`)

// logFit counts the lines that fit a log format, and the fields that they fill, $extra aside.
func (v *view) logFit() (lines, fields int) {
	names := v.dialect.Log.Fields
	least := cmp.Or(logLayout(v).MinFields, len(names))
	checks := map[string]parse.Reader{"status": {Type: table.Int.Type()}, "body_bytes_sent": {Type: table.BigInt.Type()},
		"time_local": {Type: table.Timestamp.Type(), Spelling: parse.Serial}}
	for _, r := range v.rows[:min(len(v.rows), logTrial)] {
		ok := r.fields() >= least
		for field, name := range names {
			if check, checked := checks[name]; checked && ok {
				_, ok = check.Value(r.cell(field))
			}
			// With a host in front, the plain formats would take it for the address and the address for a user.
			ok = ok && (name != "remote_user" || !bytes.HasPrefix(r.cell(field), []byte("- "))) &&
				(name != "server_port" || isValue(r.cell(field)))
			// Other things are logged in its places too.
			if name == "http_x_forwarded_for" && slices.Contains(usualLogs, v.layout.LogFormat) {
				ok = ok && (table.IsNullText(r.cell(field)) || forwardedPattern.Match(r.cell(field))) &&
					(field > 1 || forwardedPattern.Match(r.cell(0)))
			}
		}
		if ok {
			lines, fields = lines+1, fields+r.fields()
			if slices.Contains(names[:r.fields()], "extra") {
				fields--
			}
		}
	}
	return lines, fields
}

// logLayout is the layout of a table of logs in a format.
func logLayout(v *view) recipe.Layout {
	layout := recipe.Layout{LogFormat: v.layout.LogFormat}
	if slices.Contains(usualLogs, layout.LogFormat) {
		layout.MinFields = slices.Index(v.dialect.Log.Fields, "body_bytes_sent") + 1
	}
	return layout
}
