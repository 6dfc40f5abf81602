package guess

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"hiveprep/core/parse"
	"hiveprep/core/table"
)

const balancerFields = "time elb client_port target_port request_processing_time target_processing_time " +
	"response_processing_time " +
	"elb_status_code target_status_code received_bytes sent_bytes request user_agent ssl_cipher ssl_protocol"

// A cloudLog is a format that has no header and is known by how its lines start.
type cloudLog struct {
	start  *regexp.Regexp
	fields string
}

const isoTime = `\d{4}-\d\d-\d\dT[\d:.]+Z?`

// cloudLogs are those of AWS's application, classic and network load balancers, and of S3.
var cloudLogs = []cloudLog{
	{regexp.MustCompile(`^(https?|h2|grpcs|wss?) ` + isoTime + ` \S+ \S+:\d+ `),
		"type " + balancerFields +
			" target_group_arn trace_id domain_name chosen_cert_arn matched_rule_priority request_creation_time " +
			"actions_executed redirect_url error_reason target_port_list target_status_code_list classification " +
			"classification_reason conn_trace_id"},
	{regexp.MustCompile(`^` + isoTime + ` \S+ \S+:\d+ \S+( [-\d.]+){7} "`), balancerFields},
	{regexp.MustCompile(`^tls \d\.\d ` + isoTime + ` net/`),
		"type version time elb listener client_port destination_port connection_time tls_handshake_time received_bytes " +
			"sent_bytes " +
			"incoming_tls_alert chosen_cert_arn chosen_cert_serial tls_cipher tls_protocol_version tls_named_group " +
			"domain_name " +
			"alpn_fe_protocol alpn_be_protocol alpn_client_preference_list tls_connection_creation_time"},
	{regexp.MustCompile(`^[0-9a-f]+ \S+ \[[^\]]+\] \S+ \S+ \S+ [A-Z0-9]+\.[A-Z_.]+ `),
		"bucket_owner bucket time remote_ip requester request_id operation key request http_status error_code " +
			"bytes_sent object_size " +
			"total_time turn_around_time referer user_agent version_id host_id signature_version cipher_suite " +
			"authentication_type host_header " +
			"tls_version access_point_arn acl_required"},
}

// noticeCloudLog reads a known log as one, however few lines it has. Its files join, though their names are random.
func (s *sample) noticeCloudLog() {
	text := s.from(s.top)
	at := slices.IndexFunc(cloudLogs, func(log cloudLog) bool { return log.start.Match(text[:min(len(text), 1000)]) })
	if at >= 0 && s.options.Delimiter == "" && !s.text.Sheet {
		s.cloudLog, s.series = &cloudLogs[at], cloudLogs[at].fields
		s.options.Header = cmp.Or(s.options.Header, new(false))
	}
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

// logNames names the fields of a log that has no header: all of them if it is a
// known one, else those that its values tell.
func (m *match) logNames(known *cloudLog) map[int]string {
	if known != nil {
		return maps.Collect(slices.All(strings.Fields(known.fields)))
	}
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
	return map[int]string{request: "request", find(0, isMoment): "time", find(0, clientPattern.Match): "client_ip",
		find(request, statusPattern.Match): "status"}
}
