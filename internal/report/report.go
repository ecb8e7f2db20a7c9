package report

import (
	"fmt"
	"io"
	"strings"

	"onscope/internal/plain"
	"onscope/internal/work"
)

// Write presents the report of check or run.
func Write(w io.Writer, style Style, r work.Report) error {
	if style.Format == JSON {
		r.Findings, r.Requirements = orEmpty(r.Findings), orEmpty(r.Requirements)
		r.Checked, r.NotChecked = orEmpty(r.Checked), orEmpty(r.NotChecked)
		return WriteJSON(w, r)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "onscope: %s\n", r.Verdict)
	for _, f := range byUrgency(r.Findings) {
		fmt.Fprintf(&out, "  %s  %s  %s  [%s %s]\n", Place(f, style.Locale), plain.Line(f.Message), StateLabel(f, style.Locale), f.Rule, f.ShortID())
	}
	for _, gap := range r.NotChecked {
		fmt.Fprintln(&out, "  "+plain.Line("not checked: "+gap.Check+" "+gap.Path+" "+gap.Reason))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// orEmpty keeps a list from being null in JSON.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
