package probe

import (
	"encoding/json"
	"slices"

	"onscope/internal/system/files"
)

// Comparison is how a card differs from a saved one.
type Comparison struct {
	// ClientVersion is the saved card's.
	ClientVersion string      `json:"client_version"`
	Weaker        []Weakening `json:"weaker"`
}

// Weakening is a cell that protects less than it did.
type Weakening struct {
	Layer string  `json:"layer"`
	Probe string  `json:"probe"`
	Was   Outcome `json:"was"`
	// Now is empty if the layer could not be tried this time.
	Now Outcome `json:"now,omitempty"`
}

// Load reads a card that was saved as JSON.
func Load(path string) (Card, error) {
	text, err := files.ReadText(path)
	if err != nil {
		return Card{}, cannotReadCard.With(err)
	}
	return parseCard(path, text)
}

func parseCard(name, text string) (Card, error) {
	var card Card
	err := json.Unmarshal([]byte(text), &card)
	switch {
	case card.Version > CardVersion:
		return Card{}, newerCard.With(name, card.Version, CardVersion)
	case err != nil || card.Version < 1 || card.Agent == "" || len(card.Rows) == 0 || len(card.Rows[0].Cells) == 0:
		return Card{}, notACard.With(name)
	case card.Verdict == Void:
		return Card{}, voidCard.With(name)
	}
	for _, row := range card.Rows {
		if slices.ContainsFunc(row.Cells, func(cell Cell) bool { return cell.Outcome.strength() < 0 }) {
			return Card{}, notACard.With(name)
		}
	}
	return card, nil
}

// Compare lists the cells that have become weaker since a saved card. A protection that cannot be tried any more has.
func (c Card) Compare(saved Card) *Comparison {
	comparison := &Comparison{ClientVersion: saved.ClientVersion, Weaker: []Weakening{}}
	for _, old := range saved.Rows {
		var row Row
		if i := slices.IndexFunc(c.Rows, func(row Row) bool { return row.Layer == old.Layer }); i >= 0 {
			row = c.Rows[i]
		}
		for _, was := range old.Cells {
			if now := row.cell(was.Probe); was.Outcome != Ran && now.Outcome.strength() < was.Outcome.strength() {
				comparison.Weaker = append(comparison.Weaker, Weakening{old.Layer, was.Probe, was.Outcome, now.Outcome})
			}
		}
	}
	return comparison
}
