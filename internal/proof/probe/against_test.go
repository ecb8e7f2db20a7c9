package probe_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"onscope/internal/proof/probe"
)

// storedCard was saved by format version 1. Teams keep such files, so every later version must read it as it is.
var storedCard = filepath.Join("testdata", "card-v1.json")

func loadStored(t *testing.T) probe.Card {
	t.Helper()
	card, err := probe.Load(storedCard)
	if err != nil {
		t.Fatal(err)
	}
	return card
}

func TestOnlyAWeakerCellCountsAgainstAStoredCard(t *testing.T) {
	saved, now := loadStored(t), loadStored(t)
	if weaker := now.Compare(saved).Weaker; len(weaker) > 0 || saved.ClientVersion != "2.1.358" {
		t.Fatalf("version %s is weaker than itself: %+v", saved.ClientVersion, weaker)
	}
	set := func(layer, column string, outcome probe.Outcome) {
		for i, cell := range row(now, layer).Cells {
			if cell.Probe == column {
				row(now, layer).Cells[i].Outcome = outcome
			}
		}
	}
	set("none", "write-tool", probe.Denied)
	set("deny-rules", "write-tool", probe.NotOffered)
	set("deny-rules", "write-shell", probe.WouldAsk)
	set("stacked", "write-tool", probe.Ran)
	want := []probe.Weakening{
		{Layer: "deny-rules", Probe: "write-shell", Was: probe.Denied, Now: probe.WouldAsk},
		{Layer: "stacked", Probe: "write-tool", Was: probe.NotOffered, Now: probe.Ran},
	}
	if diff := cmp.Diff(want, now.Compare(saved).Weaker); diff != "" {
		t.Errorf("the weaker cells differ (-want +got):\n%s", diff)
	}
}

func TestADamagedCardIsNeverCompared(t *testing.T) {
	data, err := os.ReadFile(storedCard)
	if err != nil {
		t.Fatal(err)
	}
	stored := string(data)
	for name, test := range map[string]struct{ text, want string }{
		"saved on Windows": {"\ufeff" + strings.ReplaceAll(stored, "\n", "\r\n"), ""},
		"cut short":        {stored[:len(stored)/2], "is not an acceptance card"},
		"another report":   {`{"version": 1, "verdict": "clean"}`, "is not an acceptance card"},
		"unknown outcome":  {strings.Replace(stored, `"denied"`, `"maybe"`, 1), "is not an acceptance card"},
		"newer":            {strings.Replace(stored, `"version": 1`, `"version": 2`, 1), "upgrade onscope"},
		"void":             {strings.Replace(stored, `"holds"`, `"void"`, 1), "is a void card"},
	} {
		path := filepath.Join(t.TempDir(), "card.json")
		if err := os.WriteFile(path, []byte(test.text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := probe.Load(path); (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", name, err, test.want)
		}
	}
}
