package guess

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"hiveprep/core/parse"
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
