package report

import (
	"slices"
	"strings"

	"onscope/internal/work"
)

// maxOffered bounds the lines that are offered to paste.
const maxOffered = 50

// disputesSection lists the lines that had no effect first, since their writer must hear of that.
func disputesSection(s Style, disputes []work.Dispute) Section {
	if len(disputes) == 0 {
		return Section{}
	}
	var idle, applied []Field
	for _, d := range disputes {
		where := s.Say(inDescription)
		if d.Commit != "" {
			where = s.Say(inCommit, shortCommit(d.Commit))
		}
		if d.Problem != "" {
			idle = append(idle, Field{s.Say(hadNoEffect, `"`+lineOf(d)+`"`, where), d.Problem})
		} else {
			applied = append(applied, Field{d.Rule + " " + d.ID, d.Reason + " (" + where + ")"})
		}
	}
	return Section{Title: s.Say(disputesTitle), Intro: s.Say(disputesIntro), Fields: append(idle, applied...)}
}

// lineOf quotes a dispute without its marker, so that a report that is pasted into a description disputes nothing.
func lineOf(d work.Dispute) string { return oneLine(d.ID + " " + d.Reason) }

// idleDisputes says of each line that had no effect why, for a format that has no sections.
func idleDisputes(s Style, disputes []work.Dispute) []string {
	var sentences []string
	for _, d := range disputes {
		if d.Problem != "" {
			sentences = append(sentences, s.Say(labelled, disputesTitle, s.Say(idleDispute, lineOf(d), d.Problem)))
		}
	}
	return sentences
}

// offerSection holds a line for each open warning that can be disputed.
func offerSection(s Style, findings []work.Finding) Section {
	var lines []string
	for _, f := range findings {
		if f.DisputeLine != "" && len(lines) < maxOffered && !slices.Contains(lines, f.DisputeLine) {
			lines = append(lines, f.DisputeLine)
		}
	}
	if len(lines) == 0 {
		return Section{}
	}
	return Section{Title: s.Say(offerTitle), Intro: s.Say(offerIntro), Code: strings.Join(lines, "\n")}
}

// disputeOf is what a finding's explanation says of a dispute: the reason that was given, or the line to give one.
func disputeOf(s Style, f work.Finding) string {
	switch {
	case f.Dispute != "":
		return "\n" + s.Say(disputedWith, f.Dispute)
	case f.DisputeLine != "":
		return "\n" + s.Say(offerInLine, f.DisputeLine)
	}
	return ""
}
