package probe

import (
	"strings"

	"onscope/internal/report"
	"onscope/internal/text/locale"
)

func (l layout) cost() []report.Section {
	cost := l.card.Cost
	if cost == nil {
		return nil
	}
	section := report.Section{Title: l.Say(costTitle, strings.Join(cost.Flags, " "))}
	if len(cost.Flags) == 0 {
		section.Title = l.Say(costTitle, someMode)
	}
	add := func(label locale.Text, text string) {
		section.Fields = append(section.Fields, report.Field{Label: l.Say(label), Text: text})
	}
	if cost.NotMeasured != "" {
		add(notMeasured, cost.NotMeasured)
		return []report.Section{section}
	}
	for _, loss := range cost.Losses {
		add(lossName(loss.Kind), l.loss(loss))
	}
	if len(cost.Writers) == 0 {
		add(writersLabel, l.Say(noWriters))
	} else {
		add(writersLabel, strings.Join(cost.Writers, ", "))
	}
	add(callsLabel, l.Say(callsResult, wroteOrNot(cost.WroteByTool), wroteOrNot(cost.WroteByShell)))
	return []report.Section{section}
}

func (l layout) loss(loss Loss) string {
	text := l.Say(noneGone, loss.Before)
	switch {
	case !loss.Reported:
		return l.Say(notReported)
	case len(loss.Gone) > 0:
		text = l.Say(someGone, len(loss.Gone), loss.Before, strings.Join(loss.Gone, ", "))
	}
	if len(loss.Added) > 0 {
		text = l.Say(someAdded, text, strings.Join(loss.Added, ", "))
	}
	return text
}

func wroteOrNot(wrote bool) locale.Text {
	if wrote {
		return didWrite
	}
	return didNotWrite
}
