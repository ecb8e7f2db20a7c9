package probe

import (
	"onscope/internal/report"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// colourKey explains the tones of the cells, where the reader sees them.
func (l layout) colourKey() [][]report.Cell {
	if l.Format == report.Text && !l.Color {
		return [][]report.Cell{{{Text: "!"}, {Text: l.Say(brokenKey)}}}
	}
	row := func(colour locale.Text, tone report.Tone, meaning locale.Text) []report.Cell {
		return []report.Cell{{Text: l.Say(colour), Tone: tone}, {Text: l.Say(meaning)}}
	}
	return [][]report.Cell{
		row(green, report.Good, stoppedKey),
		row(grey, report.Faint, harmlessKey),
		row(yellow, report.Caution, unpromisedKey),
		row(red, report.Bad, brokenKey),
	}
}

// layerKey says what each of our layers on the card promises.
func (l layout) layerKey() [][]report.Cell {
	promises := map[string]locale.Text{
		profilePrefix + work.ReadOnlyProfile: readOnlyKey,
		profilePrefix + work.StrictProfile:   strictKey,
		profilePrefix + work.NoToolsProfile:  noToolsKey,
		profilePrefix + work.WebProfile:      webKey,
		sandboxLayer:                         sandboxKey,
		stackedLayer:                         stackedKey,
	}
	var rows [][]report.Cell
	for _, row := range l.card.Rows {
		if promise, isOurs := promises[row.Layer]; isOurs {
			rows = append(rows, []report.Cell{{Text: layerName(row.Layer).In(l.Locale)}, {Text: l.Say(promise)}})
		}
	}
	return rows
}
