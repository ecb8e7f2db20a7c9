package claude

import (
	"cmp"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
)

// transcriptRow is the fields of a line that matter here. Their order differs from version to version.
type transcriptRow struct {
	kind, subtype, session, dir, agentID                  string
	time                                                  time.Time
	message, result, attachment, origin                   gjson.Result
	isSidechain, isMeta, isSummary, isAPIError, wasDenied bool
}

// readRow reads the row with which a line starts, and returns what follows it.
func readRow(line string) (row transcriptRow, rest string, isWhole bool) {
	end := len("{")
	if !strings.HasPrefix(line, "{") {
		return row, "", false
	}
	for key, value := range gjson.Parse(line).ForEach {
		row.set(key.Str, value)
		end = min(value.Index+len(value.Raw), len(line))
		// gjson would go on into the next row.
		if strings.HasPrefix(strings.TrimSpace(line[end:]), "}") {
			break
		}
	}
	end += strings.IndexByte(line[end:], '}') + 1
	return row, strings.TrimSpace(line[end:]), gjson.Valid(line[:end])
}

func (row *transcriptRow) set(key string, value gjson.Result) {
	switch key {
	case "type":
		row.kind = value.Str
	case "subtype":
		row.subtype = value.Str
	case "sessionId":
		row.session = value.Str
	case "cwd":
		row.dir = value.Str
	case "agentId":
		row.agentID = value.Str
	case "timestamp":
		row.time = agent.TimeOf(value)
	case "message":
		row.message = value
	case "toolUseResult":
		row.result = value
	case "attachment":
		row.attachment = value
	case "origin":
		row.origin = value
	default:
		row.setMark(key, value)
	}
}

func (row *transcriptRow) setMark(key string, value gjson.Result) {
	switch key {
	case "isSidechain":
		row.isSidechain = value.Bool()
	case "isMeta":
		row.isMeta = value.Bool()
	case "isCompactSummary":
		row.isSummary = value.Bool()
	case "isApiErrorMessage":
		row.isAPIError = value.Bool()
	case "toolDenialKind":
		row.wasDenied = true
	}
}

func (row *transcriptRow) subagent() string {
	if row.isSidechain {
		return cmp.Or(row.agentID, "sidechain")
	}
	return ""
}
