package probe

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"onscope/internal/report"
)

func TestTheKeyExplainsTheColoursAndEachProfile(t *testing.T) {
	data, err := os.ReadFile("testdata/card-v1.json")
	var card Card
	if err != nil || json.Unmarshal(data, &card) != nil {
		t.Fatal("the sample does not open: ", err)
	}
	var page strings.Builder
	if err := card.Write(&page, report.Style{Format: report.Markdown}); err != nil {
		t.Fatal(err)
	}
	_, key, _ := strings.Cut(page.String(), "How to read it")
	wanted := []string{"green", "grey", "yellow", "red"}
	for _, row := range card.Rows {
		if name, isProfile := strings.CutPrefix(row.Layer, profilePrefix); isProfile {
			wanted = append(wanted, "onscope "+name)
		}
	}
	for _, word := range wanted {
		if !strings.Contains(key, word) {
			t.Errorf("the key lacks %q:\n%s", word, key)
		}
	}
}
