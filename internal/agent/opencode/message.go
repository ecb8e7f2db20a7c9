package opencode

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// isFinal reports whether the client stops after a reply that the model ended for a reason.
func isFinal(reason string, reply gjson.Result, parts []gjson.Result) bool {
	// Some providers give "stop" as the reason after a tool call too.
	callsTool := slices.ContainsFunc(parts, func(part gjson.Result) bool { return part.Get("type").Str == "tool" })
	// The summary that makes room in a long conversation is a reply like any other, but for this mark.
	isSummary := reply.Get("summary").Type == gjson.True
	goesOn := slices.Contains([]string{"", "tool-calls", "unknown"}, reason)
	return !callsTool && !isSummary && !goesOn
}

// textOf joins what a person or the model wrote in a message, without what the client or a plugin added to it.
func textOf(parts []gjson.Result) string {
	var texts []string
	for _, part := range parts {
		isAdded := part.Get("synthetic").Bool() || part.Get("ignored").Bool()
		if part.Get("type").Str == "text" && !isAdded {
			texts = append(texts, part.Get("text").Str)
		}
	}
	return strings.TrimSpace(strings.Join(texts, "\n\n"))
}

// unquote takes away the quotes that `opencode run` puts around each argument that holds a space,
// which would hide a leading "ask:". What was piped to it follows on the next line.
// Where a person may have typed the quotes, as in `"do: x" is misread`, only those around a whole line go.
func unquote(prompt string, mayBeTyped bool) string {
	var plain strings.Builder
	rest := strings.TrimLeft(prompt, "\n")
	for {
		argument, after, found := cutQuoted(rest)
		endsLine := after == "" || after[0] == '\n'
		if !found {
			return plain.String() + rest
		}
		if endsLine {
			return plain.String() + argument + after
		}
		if mayBeTyped || after[0] != ' ' {
			return plain.String() + rest
		}
		plain.WriteString(argument + " ")
		rest = after[1:]
	}
}

// cutQuoted reads the quoted argument with which a text starts.
func cutQuoted(text string) (argument, rest string, found bool) {
	inner, opens := strings.CutPrefix(text, `"`)
	// The client does not escape a backslash, so after `dir C:\` the closing quote looks like an escaped one.
	end := strings.LastIndexByte(inner, '"')
	if !opens || end < 0 {
		return "", "", false
	}
	for i := 1; i < end; i++ {
		if inner[i] == '"' && inner[i-1] != '\\' {
			end = i
		}
	}
	return strings.ReplaceAll(inner[:end], `\"`, `"`), inner[end+1:], strings.Contains(inner[:end], " ")
}
