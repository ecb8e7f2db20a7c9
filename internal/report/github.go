package report

import (
	"fmt"
	"io"
	"strings"

	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// writeAnnotations prints GitHub's workflow commands.
// A step shows only its first ten of a level, so the most pressing come first.
func writeAnnotations(w io.Writer, s Style, r work.Report) error {
	var out strings.Builder
	verdict, _ := headline(s, r)
	if r.Error != "" || r.Incomplete {
		annotate(&out, "error", "onscope", "", strings.TrimSpace(verdict+"\n"+r.Error))
	}
	for _, f := range byUrgency(r.Findings) {
		if f.State == work.Fixed || f.State == work.Dismissed {
			continue
		}
		level := "notice"
		position := ""
		if f.IsOpenWarning() {
			level = "warning"
		}
		if f.Path != "" {
			position = "file=" + escapeProperty(f.Path) + ","
		}
		if f.Path != "" && f.Line > 0 {
			position += fmt.Sprintf("line=%d,", f.Line)
		}
		title := fmt.Sprintf("%s %s (%s)", f.Rule, f.ShortID(), StateLabel(f, s.Locale))
		annotate(&out, level, title, position, explanation(s, f))
	}
	for _, sentence := range idleDisputes(s, r.Disputes) {
		annotate(&out, "notice", "onscope", "", sentence)
	}
	for _, group := range groupGaps(s, r.NotChecked) {
		annotate(&out, "notice", "onscope: "+s.Say(notChecked), "", group.sentence(s))
	}
	_, err := fmt.Fprintf(w, "%sonscope: %s\n", &out, verdict)
	return err
}

// explanation is a finding in plain lines, for a format that shows the place by itself.
func explanation(s Style, f work.Finding) string {
	text := oneLine(f.Message)
	if f.Path == "" {
		text = s.Say(labelled, Place(f, s.Locale), text)
	}
	if f.Quote != "" {
		text += "\n> " + oneLine(f.Quote)
	}
	if needsAnswer(f) {
		text += "\n" + s.Say(labelled, questionLabel, oneLine(f.Question))
	}
	return text + disputeOf(s, f)
}

func annotate(out *strings.Builder, level, title, position, message string) {
	fmt.Fprintf(out, "::%s %stitle=%s::%s\n", level, position, escapeProperty(title), escapeData(message))
}

func escapeData(text string) string {
	return strings.NewReplacer("%", "%25", "\n", "%0A").Replace(defuse(plain.Block(text)))
}

func escapeProperty(text string) string {
	return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(escapeData(text))
}
